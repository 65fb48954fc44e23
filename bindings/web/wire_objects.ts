// Messages that are objects. Cloning first leaves only what the structured clone algorithm keeps.
import { parse, stringify } from 'devalue';
import { Blob, bytesOf } from '../common/blob.ts';
import { cloneWithTransfer } from '../common/structured_clone.ts';
import { MessagePort, portNumber, portWithNumber } from './ports.ts';

const reducers = {
  MessagePort: (value: unknown) => value instanceof MessagePort && [portNumber(value)],
  Blob: (value: unknown) => value instanceof Blob && [bytesOf(value), value.type],
  Error: (value: unknown) => value instanceof Error && [value.name, value.message, value.stack],
};

const revivers = {
  MessagePort: ([number]: [number]) => portWithNumber(number),
  Blob: ([bytes, type]: [Uint8Array, string]) => new Blob([bytes], { type }),
  Error([name, message, stack]: string[]) {
    const type = Reflect.get(globalThis, name);
    const error =
      type === Error || type?.prototype instanceof Error ? new type(message) : new DOMException(message, name);
    return Object.defineProperty(error, 'stack', { value: stack, writable: true, configurable: true });
  },
};

export function packObject(message: unknown, transfer: object[]): string {
  const { value, transferred } = cloneWithTransfer(message, transfer);
  return stringify({ data: value, ports: transferred.filter((item) => item instanceof MessagePort) }, reducers);
}

export function unpackObject(text: string): { data: unknown; ports: object[] } {
  return parse(text, revivers);
}
