// Opening, writing and closing. The standard streams are the run's own, which need not be the process's.
import { write } from 'native:host';
import { masked } from './creation_mask.ts';
import { call, type Steps } from './steps.ts';

const standardStreams = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];

/** The descriptor of a standard stream, and any other path as it is. */
export function toOpenable(path: string): string | number {
  const fd = standardStreams.indexOf(path);
  return fd < 0 ? path : fd;
}

export function* openFile(path: string, flags: number, mode: number): Steps<number> {
  if (!standardStreams.includes(path)) return yield* call('open', path, flags, masked(mode));
  yield* call('idle');
  return standardStreams.indexOf(path);
}

export function* closeFile(fd: number): Steps<void> {
  yield* fd < standardStreams.length ? call('idle') : call('close', fd);
}

export function* writeBytes(fd: number, bytes: Uint8Array, position: number): Steps<number> {
  if (fd !== 1 && fd !== 2) return yield* call('write', fd, bytes, position);
  write(fd, bytes);
  yield* call('idle');
  return bytes.length;
}
