// readFile, writeFile and appendFile, which open, transfer and close in several trips.
import { noteSharing, type RawStatus } from 'native:fs';
import { rules } from 'native:host';
import {
  bytes,
  type Options,
  throwIfAborted,
  toData,
  toDescriptor,
  toFlags,
  toMode,
  toOptions,
  toPath,
} from './arguments.ts';
import { closeFile, openFile, writeBytes } from './open_files.ts';
import { call, type Form, runSync, type Steps } from './steps.ts';

const unknownSizeChunk = 64 * 1024;
const isRegularFile = (status: RawStatus): boolean => (status[1] & 0o170000) === 0o100000;
/** Zero stands for a size that is not known. */
const sizeOf = (status: RawStatus): number => (isRegularFile(status) ? status[8] : 0);

function chunkSize(form: Form): number {
  if (form === 'sync') return 2 ** 30;
  if (!rules.readsFilesInSmallChunks) return 512 * 1024;
  return (form === 'promise' ? 16 : 8) * 1024;
}

function* readToEnd(form: Form, fd: number, size: number, signal?: AbortSignal): Steps<Uint8Array> {
  const readsToEmpty = size === 0 || (form === 'promise' && rules.readsFilesInSmallChunks);
  const chunks: Uint8Array[] = [];
  for (let left = size; readsToEmpty || left > 0; ) {
    throwIfAborted(signal);
    const chunk = yield* call('read', fd, Math.min(left > 0 ? left : unknownSizeChunk, chunkSize(form)), -1);
    if (chunk.length === 0) break;
    chunks.push(chunk);
    left -= chunk.length;
  }
  return bytes().joinBytes(chunks);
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

function* readOpenFile(form: Form, fd: number, signal?: AbortSignal): Steps<Uint8Array> {
  return yield* readToEnd(form, fd, sizeOf(yield* call('stat', fd)), signal);
}

/** A descriptor, or a FileHandle's. */
function descriptorOf(file: unknown): number | undefined {
  const fd = typeof file === 'object' ? (file as { fd?: number } | null)?.fd : file;
  return typeof fd === 'number' ? toDescriptor(fd) : undefined;
}

function* readPath(form: Form, path: string, { flag, signal }: Options): Steps<Uint8Array> {
  const fd = yield* openFile(path, toFlags(flag), 0o666);
  if (!rules.wholeFileInOneTrip) return yield* thenClose(fd, readOpenFile(form, fd, signal));
  const status = runSync(call('stat', fd));
  const size = sizeOf(status);
  const rest = thenClose(fd, readToEnd(form, fd, size, signal));
  return isRegularFile(status) && size <= chunkSize(form) ? runSync(rest) : yield* rest;
}

export function* readBytes(form: Form, file: unknown, givenOptions?: unknown): Steps<Uint8Array> {
  const options = toOptions(givenOptions);
  const fd = descriptorOf(file);
  if (options.signal && form !== 'sync') noteSharing();
  throwIfAborted(options.signal);
  if (fd === undefined) return yield* readPath(form, toPath(file), options);

  if (form === 'callback') yield 'tick';
  const contents = yield* readOpenFile(form, fd, options.signal);
  if (form === 'callback') yield 'tick';
  return contents;
}

export function* readFile(form: Form, file: unknown, options?: unknown): Steps<string | Buffer> {
  return bytes().fromBytes(yield* readBytes(form, file, options), toOptions(options).encoding);
}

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
