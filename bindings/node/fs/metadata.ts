// The operations that read or change a file's status.
import type { RawStatus } from 'native:fs';
import { errors, toDescriptor, toInteger, toMode, toPath } from './arguments.ts';
import { Stats } from './stats.ts';
import { call, callError, type Form, type Operation, type Steps } from './steps.ts';

interface StatOptions {
  bigint?: boolean;
  throwIfNoEntry?: boolean;
}

function* statusOf(name: 'stat' | 'lstat', file: string | number, options?: StatOptions): Steps<Stats | undefined> {
  const status = (yield { name, args: [file] }) as RawStatus | number;
  if (typeof status !== 'number') return new Stats(status, options?.bigint);
  const error = callError(status, name, [file]) as NodeJS.ErrnoException;
  if (options?.throwIfNoEntry === false && (error.code === 'ENOENT' || error.code === 'ENOTDIR')) return undefined;
  throw error;
}

export const stat: Operation = (_, path, options) => statusOf('stat', toPath(path), options);
export const lstat: Operation = (_, path, options) => statusOf('lstat', toPath(path), options);
export const fstat: Operation = (_, fd, options) => statusOf('stat', toDescriptor(fd), options);

export function* access(_: Form, path: unknown, mode?: unknown): Steps<void> {
  yield* call('access', toPath(path), toInteger(mode ?? 0, 'mode', 0, 7));
}

function* changeMode(file: string | number, mode: unknown): Steps<void> {
  yield* call('chmod', file, toMode(mode));
}

export const chmod: Operation = (_, path, mode) => changeMode(toPath(path), mode);
export const fchmod: Operation = (_, fd, mode) => changeMode(toDescriptor(fd), mode);

function* changeOwner(file: string | number, user: unknown, group: unknown, keepLink = false): Steps<void> {
  yield* call(
    'chown',
    file,
    toInteger(user, 'uid', -1, 2 ** 32 - 1),
    toInteger(group, 'gid', -1, 2 ** 32 - 1),
    keepLink,
  );
}

export const chown: Operation = (_, path, user, group) => changeOwner(toPath(path), user, group);
export const lchown: Operation = (_, path, user, group) => changeOwner(toPath(path), user, group, true);
export const fchown: Operation = (_, fd, user, group) => changeOwner(toDescriptor(fd), user, group);

function toSeconds(time: unknown): number {
  if (time instanceof Date) return time.getTime() / 1000;
  const seconds = typeof time === 'string' ? Number(time) : time;
  if (!Number.isFinite(seconds)) throw errors().invalidArgType('time', ['Date', 'Time in seconds'], time);
  return (seconds as number) < 0 ? Date.now() / 1000 : (seconds as number);
}

function* changeTimes(file: string | number, accessed: unknown, modified: unknown, keepLink = false): Steps<void> {
  yield* call('utime', file, toSeconds(accessed), toSeconds(modified), keepLink);
}

export const utimes: Operation = (_, path, accessed, modified) => changeTimes(toPath(path), accessed, modified);
export const lutimes: Operation = (_, path, accessed, modified) => changeTimes(toPath(path), accessed, modified, true);
export const futimes: Operation = (_, fd, accessed, modified) => changeTimes(toDescriptor(fd), accessed, modified);
