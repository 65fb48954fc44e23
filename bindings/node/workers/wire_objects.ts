// Messages that are objects. They have been cloned, so they hold only what the structured clone algorithm keeps.
import { share, shared } from 'native:threads';
import { parse, stringify } from 'devalue';
import { DOMException } from '../../common/dom_exception.ts';
import { codecFor } from '../../common/encodings.ts';
import { noteGap } from '../../common/notices.ts';
import { defineHidden } from '../../common/properties.ts';
import { exportPort, importPort, type Message, MessagePort } from '../ports/message_port.ts';

const blobs = () => require('../../common/blob.ts') as typeof import('../../common/blob.ts');
const tagOf = (value: unknown): string | undefined =>
  (value as { [Symbol.toStringTag]?: string })?.[Symbol.toStringTag];
const errorTypes = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const hasProtoKey = (value: unknown) =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, '__proto__');

function lend(memory: SharedArrayBuffer): [number] {
  noteGap('ignored', 'races on memory that threads share', 'Pass the data in messages.');
  return [share(memory)];
}

const reducers = {
  Shared: (value: unknown) => value instanceof SharedArrayBuffer && lend(value),
  Bytes: (value: unknown) => value instanceof ArrayBuffer && [codecFor('latin1').decode(new Uint8Array(value))],
  View: (value: unknown) =>
    ArrayBuffer.isView(value) && [
      tagOf(value),
      value.buffer,
      value.byteOffset,
      (value as Uint8Array).length ?? value.byteLength,
    ],
  Blob: (value: unknown) => tagOf(value) === 'Blob' && [blobs().bytesOf(value as never), (value as Blob).type],
  DOMException: (value: unknown) => value instanceof DOMException && [value.message, value.name],
  Error: (value: unknown) =>
    value instanceof Error && [value.name, value.message, value.stack, ...('cause' in value ? [value.cause] : [])],
  Entries: (value: unknown) => hasProtoKey(value) && Object.entries(value as object),
};

const revivers = {
  Port: ([end, waiting]: [number, string[]]) => importPort(end, waiting),
  Shared: ([number]: [number]) => shared(number),
  Bytes: ([text]: [string]) => codecFor('latin1').encode(text).buffer,
  View: ([type, ...place]: [string, ...unknown[]]) => Reflect.construct(Reflect.get(globalThis, type), place),
  Blob: ([bytes, type]: [Uint8Array, string]) => new (blobs().Blob)([bytes], { type }),
  DOMException: ([message, name]: string[]) => new DOMException(message, name),
  Error([name, message, stack, ...cause]: string[]) {
    const error = new (errorTypes.find((type) => type.name === name) ?? Error)(message);
    defineHidden(error, 'stack', stack);
    if (cause.length > 0) defineHidden(error, 'cause', cause[0]);
    return error;
  },
  Entries: Object.fromEntries,
};

export function packObject({ value, transferred }: Message, carried: number[]): string {
  const Port = (item: unknown) => item instanceof MessagePort && exportPort(item, carried);
  return stringify([value, transferred.filter((item) => item instanceof MessagePort)], { Port, ...reducers });
}

export function unpackObject(text: string): Message {
  const [value, transferred] = parse(text, revivers);
  return { value, transferred };
}
