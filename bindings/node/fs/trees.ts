// rm and cp, which work on a directory and all that it holds, one entry at a time.
import { noteSharing } from 'native:fs';
import { dirname, join, resolve } from 'node:path';
import { codedError } from '../../common/coded_errors.ts';
import { errorName } from '../system_error.ts';
import { toOptions, toPath } from './arguments.ts';
import { makeDirectories } from './entries.ts';
import { fileTypes, Stats, typeOfStatus } from './stats.ts';
import { attempt, call, callError, type Form, type Steps } from './steps.ts';

function treeError(code: string, message: string, syscall: string, path: string): Error {
  return Object.assign(codedError(Error, code, message), { syscall, path });
}

/** An entry that has gone meanwhile needs no removing. */
function throwUnlessGone(status: number, name: string, path: string): void {
  if (status < 0 && errorName(status) !== 'ENOENT') throw callError(status, name, [path]);
}

function* removeTree(path: string): Steps<void> {
  const status = yield* attempt('lstat', path);
  if (typeof status === 'number') return throwUnlessGone(status, 'lstat', path);
  if (typeOfStatus(status) !== fileTypes.directory)
    return throwUnlessGone(yield* attempt('unlink', path), 'unlink', path);
  if ((yield* attempt('rmdir', path)) === 0) return;
  const entries = yield* attempt('scandir', path);
  if (typeof entries === 'number') return throwUnlessGone(entries, 'scandir', path);
  for (const [name] of entries) yield* removeTree(`${path}/${name}`);
  throwUnlessGone(yield* attempt('rmdir', path), 'rmdir', path);
}

export function* rm(_: Form, given: unknown, givenOptions?: unknown): Steps<void> {
  const path = toPath(given);
  const { force, recursive } = toOptions(givenOptions);
  const status = yield* attempt('lstat', path);
  if (typeof status === 'number') {
    if (!force || errorName(status) !== 'ENOENT') throw callError(status, 'lstat', [path]);
  } else if (typeOfStatus(status) === fileTypes.directory && !recursive) {
    throw treeError('ERR_FS_EISDIR', `Path is a directory: rm returned EISDIR (is a directory) ${path}`, 'rm', path);
  }
  yield* removeTree(path);
}

interface CopyOptions {
  recursive?: boolean;
  force?: boolean;
  errorOnExist?: boolean;
  dereference?: boolean;
  preserveTimestamps?: boolean;
  verbatimSymlinks?: boolean;
  filter?: (from: string, to: string) => unknown;
}

function* copyTree(from: string, to: string, options: CopyOptions): Steps<void> {
  const wanted = options.filter?.(from, to) ?? !options.filter;
  if (wanted instanceof Promise)
    throw require('../../common/coded_errors.ts').unsupported('fs.cp with an asynchronous filter');
  if (!wanted) return;
  const source = new Stats(yield* call(options.dereference ? 'stat' : 'lstat', from));
  const exists = typeof (yield* attempt('lstat', to)) !== 'number';

  if (source.isDirectory()) {
    if (!options.recursive)
      throw treeError('ERR_FS_EISDIR', `Recursive option not enabled, cannot copy a directory: ${from}`, 'cp', from);
    if (!exists) yield* call('mkdir', to, (source.mode as number) | 0o700);
    const entries = yield* call('scandir', from);
    for (const [name] of entries) yield* copyTree(join(from, name), join(to, name), options);
    return;
  }
  if (exists && options.force === false) {
    if (options.errorOnExist) throw treeError('ERR_FS_CP_EEXIST', `Target already exists: ${to}`, 'cp', to);
    return;
  }
  if (exists) yield* call('unlink', to);
  if (source.isSymbolicLink()) {
    const target = yield* call('readlink', from);
    yield* call('symlink', options.verbatimSymlinks ? target : resolve(dirname(from), target), to);
    return;
  }
  yield* call('copyfile', from, to, 0);
  if (options.preserveTimestamps)
    yield* call('utime', to, Number(source.atimeMs) / 1e3, Number(source.mtimeMs) / 1e3, false);
}

export function* cp(form: Form, source: unknown, destination: unknown, options?: unknown): Steps<void> {
  const [from, to] = [toPath(source, 'src'), toPath(destination, 'dest')];
  const settings = toOptions(options) as CopyOptions;
  if (settings.filter && form !== 'sync') noteSharing();
  yield* call('lstat', from);
  if (`${resolve(to)}/`.startsWith(`${resolve(from)}/`)) {
    throw treeError('ERR_FS_CP_EINVAL', `Cannot copy ${from} to itself or a subdirectory of itself, ${to}`, 'cp', to);
  }
  yield* makeDirectories(dirname(to), 0o777);
  yield* copyTree(from, to, settings);
}
