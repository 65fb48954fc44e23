// fs.watch and fs.promises.watch.
import { rules } from 'native:host';
import * as native from 'native:watchers';
import { fromBytes } from '../bytes.ts';
import { EventEmitter } from '../emitter.ts';
import { errors, type Options, toOptions, toPath } from '../fs/arguments.ts';
import { noteUse } from './outside_changes.ts';

type Name = string | Buffer;
type Listener = (eventType: string, filename: Name) => void;

function openWatch(path: string, options: Options, listener: Listener): number {
  if (options.recursive) throw errors().unsupported('fs.watch', { where: ' with the option recursive' });
  if (options.ignore) throw errors().unsupported('fs.watch', { where: ' with the option ignore' });
  noteUse('watcher');
  const encoding = options.encoding === 'buffer' ? null : (options.encoding ?? 'utf8');
  const watch = native.open(path, ([renamed, name]) =>
    listener(renamed ? 'rename' : 'change', fromBytes(name, encoding)),
  );
  if (watch < 0) throw Object.assign(require('../system_error.ts').fileError(watch, 'watch', path), { filename: path });
  if (options.persistent === false) native.setReferenced(watch, false);
  return watch;
}

class FSWatcher extends EventEmitter {
  #watch?: number;

  constructor(path: string, options: Options) {
    super();
    this.#watch = openWatch(path, options, (eventType, filename) => this.emit('change', eventType, filename));
  }

  close(): void {
    if (this.#watch === undefined) return;
    native.close(this.#watch);
    this.#watch = undefined;
    process.nextTick(() => this.emit('close'));
  }

  ref(): this {
    if (this.#watch !== undefined) native.setReferenced(this.#watch, true);
    return this;
  }

  unref(): this {
    if (this.#watch !== undefined) native.setReferenced(this.#watch, false);
    return this;
  }
}

export function watch(path: unknown, given?: unknown, last?: Listener): FSWatcher {
  const listener = typeof given === 'function' ? (given as Listener) : last;
  const options = toOptions(given);
  const watcher = new FSWatcher(toPath(path, 'filename'), options);
  if (listener) watcher.on('change', listener);
  const { signal } = options;
  const close = () => watcher.close();
  if (signal?.aborted) process.nextTick(close);
  signal?.addEventListener('abort', close);
  return signal ? watcher.once('close', () => signal.removeEventListener('abort', close)) : watcher;
}

export async function* watchAsIterator(path: unknown, given: unknown = {}): AsyncGenerator<object> {
  errors().validateObject(given, 'options');
  const { signal } = given as Options;
  if (signal?.aborted) throw errors().abortError(signal);
  const waiting: object[] = [];
  let wake = () => {};
  const watch = openWatch(toPath(path), given as Options, (eventType, filename) => {
    if (rules.promisedWatchQueues) waiting.push({ __proto__: null, eventType, filename });
    // Older releases lose what comes before the script asks for the next event.
    else if (waiting.length === 0) waiting.push({ eventType, filename });
    wake();
  });
  const abort = () => wake();
  signal?.addEventListener('abort', abort);
  try {
    while (!signal?.aborted) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      for (; waiting.length > 0; waiting.shift()) yield waiting[0];
    }
    throw errors().abortError(signal);
  } finally {
    native.close(watch);
    signal?.removeEventListener('abort', abort);
  }
}
