// The callback and synchronous forms of every file operation.
import { countSpared } from 'native:fs';
import { defineLazy } from '../../common/properties.ts';
import { errors, toPath } from '../fs/arguments.ts';
import { operations, transfers } from '../fs/operations.ts';
import { attempt, type Operation, runAsync, runSync } from '../fs/steps.ts';

type Callback = (...results: unknown[]) => void;

const promisified = Symbol.for('nodejs.util.promisify.custom');

function rethrow(error: unknown): void {
  if (error) throw error;
}

function callbackForm(name: string, table: Record<string, Operation>): (...args: unknown[]) => void {
  let label: string | undefined;
  return (...args) => {
    while (args.length > 0 && args[args.length - 1] === undefined) args.pop();
    const callback = (args.length > 1 ? args.pop() : name === 'close' ? rethrow : undefined) as Callback;
    if (typeof callback !== 'function') errors().validateFunction(callback, 'cb');
    label ??= `fs.${name}`;
    countSpared(6);
    try {
      runAsync(label, table[name]('callback', ...args), (error, value) => {
        if (error) callback(error);
        else if (transfers[name]) callback(null, ...(value as unknown[]));
        else if (value === undefined) callback(null);
        else callback(null, value);
      });
    } catch (error) {
      if ((error as Error).name !== 'AbortError') throw error;
      callback(error);
    }
  };
}

function syncForm(name: string, table: Record<string, Operation>): (...args: unknown[]) => unknown {
  return (...args) => {
    countSpared(3);
    const value = runSync(table[name]('sync', ...args));
    return transfers[name] ? (value as unknown[])[0] : value;
  };
}

function asPath(value: unknown): string | undefined {
  try {
    return toPath(value);
  } catch {
    return undefined;
  }
}

function exists(given: unknown, callback: (found: boolean) => void): void {
  errors().validateFunction(callback, 'cb');
  const path = asPath(given);
  if (path === undefined) callback(false);
  else runAsync('fs.exists', attempt('access', path, 0), (_, status) => callback(status === 0));
}

function existsSync(given: unknown): boolean {
  const path = asPath(given);
  return path !== undefined && runSync(attempt('access', path, 0)) === 0;
}

const streams = () => require('../fs/streams.ts') as typeof import('../fs/streams.ts');

// Not arrow functions, since scripts call them with `new`.
function createReadStream(path: unknown, options?: unknown): unknown {
  return new fs.ReadStream(path, options);
}

function createWriteStream(path: unknown, options?: unknown): unknown {
  return new fs.WriteStream(path, options);
}

// biome-ignore lint/suspicious/noExplicitAny: the members are made from a table.
const fs: Record<string, any> = {
  exists: Object.assign(exists, { [promisified]: (path: unknown) => new Promise((resolve) => exists(path, resolve)) }),
  existsSync,
  createReadStream,
  createWriteStream,
};

for (const name in operations) {
  fs[name] = callbackForm(name, operations);
  fs[`${name}Sync`] = syncForm(name, operations);
}

for (const name in transfers) fs[name][Symbol.for('phaseloop.promisify.resultNames')] = transfers[name];

// Loading Buffer takes longer than a small run does. An arrow function with at most one plain parameter, the usual
// callback in an example, cannot see the contents, so it gets by without.
const cannotSeeResult = (callback: unknown): boolean =>
  typeof callback === 'function' &&
  callback.length < 2 &&
  !('prototype' in callback) &&
  /^(\(\w*\)|\w+) ?=>/.test(Function.prototype.toString.call(callback));
const { readFile } = fs;
const readAndDiscard = callbackForm('readFile', {
  readFile: (...args) => require('../fs/whole_files.ts').readBytes(...args),
});
fs.readFile = (...args: unknown[]) => (cannotSeeResult(args[args.length - 1]) ? readAndDiscard : readFile)(...args);

const nativeRealpath: Operation = (...args) => require('../fs/entries.ts').nativeRealpath(...args);
fs.realpath.native = callbackForm('realpath', { realpath: nativeRealpath });
fs.realpathSync.native = syncForm('realpath', { realpath: nativeRealpath });

defineLazy(fs, {
  promises: () => require('./fs/promises.ts').default,
  constants: () => require('../fs/constants.ts').constants,
  Stats: () => require('../fs/stats.ts').Stats,
  Dirent: () => require('../fs/stats.ts').Dirent,
  Dir: () => require('../fs/directory.ts').Dir,
  ReadStream: () => streams().ReadStream,
  WriteStream: () => streams().WriteStream,
  watch: () => require('../watchers/watch.ts').watch,
  watchFile: () => require('../watchers/watch_file.ts').watchFile,
  unwatchFile: () => require('../watchers/watch_file.ts').unwatchFile,
});

export default fs;
