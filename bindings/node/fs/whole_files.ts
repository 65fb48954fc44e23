// readFile, writeFile and appendFile, which open, transfer and close in several trips.
import { countSpared, noteSharing, openFlags, type SystemCalls } from 'native:fs';
import { rules } from 'native:host';
import {
  bytes,
  errors,
  type Options,
  throwIfAborted,
  toData,
  toDescriptor,
  toFlags,
  toMode,
  toOptions,
  toPath,
} from './arguments.ts';
import { closeFile, openFile, toOpenable, writeBytes } from './open_files.ts';
import { call, callError, type Form, type Operation, runSync, type Steps } from './steps.ts';

function chunkSize(form: Form): number {
  if (form === 'sync') return 2 ** 30;
  if (form === 'promise') return (rules.promisedReadEndsEmpty ? 16 : 512) * 1024;
  return (rules.readsFilesInSmallChunks ? 8 : 512) * 1024;
}

function* writeAll(form: Form, fd: number, data: Uint8Array, { signal, flush }: Options): Steps<void> {
  const limit = form === 'promise' ? chunkSize(form) : data.length;
  if (data.length === 0 && form === 'callback') yield* writeBytes(fd, data, -1);
  for (let offset = 0; offset < data.length; ) {
    throwIfAborted(signal);
    offset += yield* writeBytes(fd, data.subarray(offset, offset + limit), -1);
  }
  if (flush) yield* call('fsync', fd);
}

function* thenClose<T>(fd: number, steps: Steps<T>): Steps<T> {
  try {
    return yield* steps;
  } finally {
    yield* closeFile(fd);
  }
}

/** A descriptor, or a FileHandle's. */
function descriptorOf(file: unknown): number | undefined {
  const fd = typeof file === 'object' ? (file as { fd?: number } | null)?.fd : file;
  return typeof fd === 'number' ? toDescriptor(fd) : undefined;
}

// For `countSpared`.
const spared = { start: 13, failure: 25, text: 45, buffer: 74, furtherRead: 15 };
const sparedByPath = rules.wholeFileInOneTrip
  ? { sync: 108, callback: 112, promise: 109 }
  : { sync: 168, callback: 0, promise: 12 };

/** The trips are made in C++, which answers only after the last. `present` makes the result from the bytes. */
function reader<T>(present: (contents: Uint8Array, options: Options) => T): Operation<T> {
  return function* (form, file: unknown, givenOptions?: unknown) {
    const options = toOptions(givenOptions);
    const { flag, signal } = options;
    const fd = descriptorOf(file);
    if (signal && form !== 'sync') noteSharing();
    throwIfAborted(signal);
    const opens = fd === undefined;
    const source = opens ? toOpenable(toPath(file)) : fd;
    const flags = opens && flag !== undefined ? toFlags(flag) : openFlags.O_RDONLY;
    const readsToEmpty = form === 'promise' && rules.promisedReadEndsEmpty;
    const largestRead = chunkSize(form);
    const takesTicks = !opens && form === 'callback';

    if (takesTicks) yield 'tick';
    const args = [source, flags, opens, largestRead, readsToEmpty, signal];
    countSpared(spared.start);
    const result = (yield { name: 'readFile', args }) as ReturnType<SystemCalls['readFile']>;
    if (!(result instanceof Uint8Array)) {
      const [errno, name] = result;
      countSpared(spared.failure);
      throw name === 'abort' ? errors().abortError(signal) : callError(errno, name, name === 'open' ? args : []);
    }
    const furtherReads = result.length === 0 ? 0 : ((result.length - 1) / largestRead) | 0;
    countSpared((opens ? sparedByPath[form] : 0) + furtherReads * spared.furtherRead);
    if (takesTicks) yield 'tick';
    return present(result, options);
  };
}

let bufferPrototype: object | undefined;

export const readBytes = reader((contents) => contents);
export const readFile = reader((contents, { encoding }): string | Buffer => {
  countSpared(encoding ? spared.text : spared.buffer);
  if (encoding) return bytes().fromBytes(contents, encoding);
  bufferPrototype ??= require('node:buffer').Buffer.prototype;
  return Object.setPrototypeOf(contents, bufferPrototype as object);
});

export function* writeFile(form: Form, file: unknown, contents: unknown, givenOptions?: unknown): Steps<void> {
  const options = toOptions(givenOptions);
  const data = toData(contents, 'data', options.encoding);
  const givenFd = descriptorOf(file);
  if ((options.signal || typeof contents !== 'string') && form !== 'sync') noteSharing();
  throwIfAborted(options.signal);
  if (givenFd !== undefined) return yield* writeAll(form, givenFd, data, options);

  const fd = yield* openFile(toPath(file), toFlags(options.flag || 'w'), toMode(options.mode, 0o666));
  const rest = thenClose(fd, writeAll(form, fd, data, options));
  const fitsOneTrip = !options.flush && (form !== 'promise' || data.length <= chunkSize(form));
  return rules.wholeFileInOneTrip && fitsOneTrip ? runSync(rest) : yield* rest;
}

export function appendFile(form: Form, file: unknown, contents: unknown, givenOptions?: unknown): Steps<void> {
  const options = toOptions(givenOptions);
  return writeFile(form, file, contents, { ...options, flag: options.flag || 'a' });
}
