// fs.watchFile. As in libuv, it looks at the file through the pool, once at the start and then at each interval.
import { type RawStatus, submit } from 'native:fs';
import { closePoll, openPoll, restPoll, setPollReferenced } from 'native:watchers';
import { absolutePath } from '../../modules/files.ts';
import { EventEmitter } from '../emitter.ts';
import { errors, toInteger, toPath } from '../fs/arguments.ts';
import { Stats } from '../fs/stats.ts';
import { noteUse } from './outside_changes.ts';

type Listener = (current: Stats, previous: Stats) => void;

interface Options {
  interval?: number;
  persistent?: boolean;
  bigint?: boolean;
}

const absent = new Float64Array(18);
// Places in a status: all but the link count, the device type, the blocks and the time of access.
const compared = [0, 1, 3, 4, 7, 8, 12, 13, 14, 15, 16, 17];
const watchers = new Map<string, StatWatcher>();

class StatWatcher extends EventEmitter {
  readonly #path: string;
  readonly #poll: number;
  readonly #bigint: boolean;
  #stopped = false;
  /** The last status that could be read, and the error of the last look, if it failed. */
  #known?: RawStatus;
  #errno = 0;

  constructor(path: string, { interval = 5007, persistent = true, bigint = false }: Options) {
    super();
    this.#path = path;
    this.#poll = openPoll(Math.max(toInteger(interval, 'interval', 0, 2 ** 32 - 1), 1), () => this.#look());
    this.#bigint = bigint;
    if (!persistent) this.unref();
    this.#look();
  }

  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    closePoll(this.#poll);
    process.nextTick(() => this.emit('stop'));
  }

  ref(): this {
    if (!this.#stopped) setPollReferenced(this.#poll, true);
    return this;
  }

  unref(): this {
    if (!this.#stopped) setPollReferenced(this.#poll, false);
    return this;
  }

  #look(): void {
    submit('stat', [this.#path], 'fs.watchFile', (result) => {
      try {
        if (!this.#stopped) this.#compare(result as RawStatus | number);
      } finally {
        if (!this.#stopped) restPoll(this.#poll);
      }
    });
  }

  #compare(result: RawStatus | number): void {
    const [known, errno] = [this.#known, this.#errno];
    const failed = typeof result === 'number';
    this.#errno = failed ? result : 0;
    if (!failed) this.#known = result;
    const differs = !failed && known !== undefined && compared.some((place) => known[place] !== result[place]);
    if (!differs && errno === this.#errno) return;
    this.emit('change', new Stats(failed ? absent : result, this.#bigint), new Stats(known ?? absent, this.#bigint));
  }
}

export function watchFile(filename: unknown, options: Options | Listener, last?: Listener): StatWatcher {
  const path = absolutePath(toPath(filename));
  const hasOptions = typeof options === 'object' && options !== null;
  const listener = (hasOptions ? last : options) as Listener;
  errors().validateFunction(listener, 'listener');
  noteUse('watcher');
  const watcher = watchers.get(path) ?? new StatWatcher(path, hasOptions ? options : {});
  watchers.set(path, watcher);
  return watcher.on('change', listener);
}

export function unwatchFile(filename: unknown, listener?: Listener): void {
  const path = absolutePath(toPath(filename));
  const watcher = watchers.get(path);
  if (typeof listener === 'function') watcher?.off('change', listener);
  else watcher?.removeAllListeners('change');
  if (watcher?.listenerCount('change') !== 0) return;
  watcher.stop();
  watchers.delete(path);
}
