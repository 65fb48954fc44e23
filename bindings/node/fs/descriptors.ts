// The operations that open a file or move its bytes.
import { noteSharing, openFlags } from 'native:fs';
import { joinBytes, toBytes } from '../bytes.ts';
import { errors, toData, toDescriptor, toFlags, toInteger, toMode, toPath, toPosition } from './arguments.ts';
import { closeFile, openFile, writeBytes } from './open_files.ts';
import { call, type Form, type Steps } from './steps.ts';

/** How many bytes moved, and the buffer that the script gave. */
export type Transfer = [count: number, buffer: unknown];

interface Range {
  buffer?: unknown;
  offset?: number;
  length?: number;
  position?: unknown;
}

/** The part of `whole` that `offset, length, position` select, given one by one or as an object. */
function select(whole: Uint8Array, [first, ...rest]: unknown[]): [part: Uint8Array, position: number] {
  const range = (
    typeof first === 'object' && first ? first : { offset: first, length: rest[0], position: rest[1] }
  ) as Range;
  const offset = toInteger(range.offset ?? 0, 'offset', 0, whole.length);
  const length = range.length ?? whole.length - offset;
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  if (length > whole.length - offset) throw errors().outOfRange('length', `<= ${whole.length - offset}`, length);
  return [whole.subarray(offset, offset + length), toPosition(range.position)];
}

function toViews(buffers: unknown): Uint8Array[] {
  if (Array.isArray(buffers) && buffers.every(ArrayBuffer.isView)) return buffers.map((view) => toBytes(view));
  throw errors().invalidArgType('buffers', 'ArrayBufferView[]', buffers);
}

export function open(_: Form, path: unknown, flags?: unknown, mode?: unknown): Steps<number> {
  return openFile(toPath(path), toFlags(flags), toMode(mode, 0o666));
}

export function close(_: Form, fd: unknown): Steps<void> {
  return closeFile(toDescriptor(fd));
}

export function* read(form: Form, fd: unknown, target?: unknown, ...range: unknown[]): Steps<Transfer> {
  const descriptor = toDescriptor(fd);
  if (!ArrayBuffer.isView(target)) {
    if (range.length > 0) throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], target);
    return yield* read(form, fd, (target as Range | undefined)?.buffer ?? Buffer.alloc(16384), target);
  }
  const [part, position] = select(toBytes(target), range);
  if (part.length === 0) {
    if (form === 'callback') yield 'tick';
    return [0, target];
  }
  if (form === 'promise') noteSharing();
  const chunk = yield* call('read', descriptor, part.length, position);
  part.set(chunk);
  return [chunk.length, target];
}

export function* readv(form: Form, fd: unknown, buffers: unknown, position?: unknown): Steps<Transfer> {
  const views = toViews(buffers);
  const room = views.reduce((size, view) => size + view.length, 0);
  if (form === 'promise') noteSharing();
  const chunk = yield* call('read', toDescriptor(fd), room, toPosition(position));
  let offset = 0;
  for (const view of views) {
    view.set(chunk.subarray(offset, offset + view.length));
    offset += view.length;
  }
  return [chunk.length, buffers];
}

export function* write(_: Form, fd: unknown, source: unknown, ...rest: unknown[]): Steps<Transfer> {
  const descriptor = toDescriptor(fd);
  const [part, position] =
    typeof source === 'string'
      ? [toBytes(source, rest[1] as string), toPosition(rest[0])]
      : select(toData(source, 'buffer'), rest);
  return [yield* writeBytes(descriptor, part, position), source];
}

export function* writev(form: Form, fd: unknown, buffers: unknown, position?: unknown): Steps<Transfer> {
  const views = toViews(buffers);
  if (views.length > 0) return [yield* writeBytes(toDescriptor(fd), joinBytes(views), toPosition(position)), buffers];
  if (form === 'callback') yield 'tick';
  return [0, buffers];
}

export function* fsync(_: Form, fd: unknown): Steps<void> {
  yield* call('fsync', toDescriptor(fd));
}

export const fdatasync = fsync;

const toLength = (length: unknown): number =>
  Math.max(0, toInteger(length, 'len', Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));

export function* ftruncate(_: Form, fd: unknown, length: unknown = 0): Steps<void> {
  yield* call('ftruncate', toDescriptor(fd), toLength(length));
}

export function* truncate(_: Form, path: unknown, length: unknown = 0): Steps<void> {
  const size = toLength(length);
  const fd = yield* openFile(toPath(path), openFlags.O_RDWR, 0o666);
  try {
    yield* call('ftruncate', fd, size);
  } finally {
    yield* closeFile(fd);
  }
}
