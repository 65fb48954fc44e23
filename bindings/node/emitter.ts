// EventEmitter itself. The helpers that the `events` module adds to it load only when they are called.
import { defineHidden } from '../common/properties.ts';

// biome-ignore lint/suspicious/noExplicitAny: each event has its own arguments, which the emitter cannot know
export type Listener = ((...args: any[]) => unknown) & { listener?: Listener };
type Name = string | symbol;
type ListenerList = Listener[] & { warned?: boolean };

const errors = () => require('../common/coded_errors.ts') as typeof import('../common/coded_errors.ts');
const show = (value: unknown, depth = 2): string =>
  (require('../common/inspect.ts') as typeof import('../common/inspect.ts')).inspect(value, { depth });

export const errorMonitor = Symbol('events.errorMonitor');
export const captureRejectionSymbol: unique symbol = Symbol.for('nodejs.rejection');
export const captures = Symbol('kCapture');
export const defaults = { maxListeners: 10 };

function checkListener(listener: unknown): void {
  if (typeof listener !== 'function') errors().validateFunction(listener, 'listener');
}

function listOf(emitter: Emitter, name: Name): Listener[] {
  const entry = emitter._events?.[name];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

function warnOfLeak(emitter: Emitter, type: Name, count: number, limit: number): void {
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ${show(emitter, -1)}. ` +
      `MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count }));
}

function add<Self extends Emitter>(emitter: Self, name: Name, listener: Listener, atFront: boolean): Self {
  checkListener(listener);
  if (emitter._events === undefined) clear(emitter);
  else if (emitter._events.newListener !== undefined) emitter.emit('newListener', name, listener.listener ?? listener);

  const entry = emitter._events[name];
  if (entry === undefined) {
    emitter._events[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  const list: ListenerList = typeof entry === 'function' ? [entry] : entry;
  if (atFront) list.unshift(listener);
  else list.push(listener);
  emitter._events[name] = list;

  const limit = emitter._maxListeners ?? defaults.maxListeners;
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    warnOfLeak(emitter, name, list.length, limit);
  }
  return emitter;
}

function singleUse(emitter: Emitter, name: Name, listener: Listener): Listener {
  checkListener(listener);
  let fired = false;
  const wrapper: Listener = (...args) => {
    if (fired) return undefined;
    emitter.removeListener(name, wrapper);
    fired = true;
    return listener.apply(emitter, args);
  };
  wrapper.listener = listener;
  return wrapper;
}

function clear(emitter: Emitter): void {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

function forget(emitter: Emitter, name: Name): void {
  if (--emitter._eventsCount === 0) clear(emitter);
  else delete emitter._events[name];
}

function unhandled(reason: unknown): unknown {
  if (reason instanceof Error) return reason;
  let text: unknown;
  try {
    text = show(reason);
  } catch {
    text = reason;
  }
  const error = errors().codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${text})`);
  return Object.assign(error, { context: reason });
}

function reportRejection(emitter: Emitter, error: unknown, name: Name, args: unknown[]): void {
  const handler = emitter[captureRejectionSymbol];
  if (typeof handler === 'function') {
    handler.call(emitter, error, name, ...args);
    return;
  }
  // An error listener that rejects in turn would otherwise loop for ever.
  const before = emitter[captures];
  emitter[captures] = false;
  try {
    emitter.emit('error', error);
  } finally {
    emitter[captures] = before;
  }
}

function watchResult(emitter: Emitter, result: unknown, name: Name, args: unknown[]): void {
  try {
    const { then } = result as PromiseLike<unknown>;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (error) => process.nextTick(reportRejection, emitter, error, name, args));
  } catch (error) {
    emitter.emit('error', error);
  }
}

export interface EmitterOptions {
  captureRejections?: boolean;
}

// Packages read and write `_events` directly, so it keeps Node's layout: a function, or an array for several.
class Emitter {
  declare _events: Record<Name, Listener | ListenerList | undefined>;
  declare _eventsCount: number;
  declare _maxListeners: number | undefined;
  declare [captures]: boolean;
  [captureRejectionSymbol]?(error: unknown, ...rest: unknown[]): void;

  setMaxListeners(limit: number): this {
    if (!(typeof limit === 'number' && limit >= 0))
      errors().validateNumber.call(undefined, limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  }

  getMaxListeners(): number {
    return this._maxListeners ?? defaults.maxListeners;
  }

  emit(name: Name, ...args: unknown[]): boolean {
    if (name === 'error' && this._events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
    const entry = this._events?.[name];
    if (entry === undefined) {
      if (name === 'error') throw unhandled(args[0]);
      return false;
    }
    const snapshot = typeof entry === 'function' ? [entry] : entry.slice();
    for (let index = 0; index < snapshot.length; index++) {
      const result = snapshot[index].apply(this, args);
      if (result !== undefined && result !== null && this[captures]) watchResult(this, result, name, args);
    }
    return true;
  }

  addListener(name: Name, listener: Listener): this {
    return add(this, name, listener, false);
  }

  on(name: Name, listener: Listener): this {
    return add(this, name, listener, false);
  }

  prependListener(name: Name, listener: Listener): this {
    return add(this, name, listener, true);
  }

  once(name: Name, listener: Listener): this {
    this.on(name, singleUse(this, name, listener));
    return this;
  }

  prependOnceListener(name: Name, listener: Listener): this {
    this.prependListener(name, singleUse(this, name, listener));
    return this;
  }

  removeListener(name: Name, listener: Listener): this {
    checkListener(listener);
    const entry = this._events?.[name];
    if (entry === undefined) return this;
    const list = typeof entry === 'function' ? [entry] : entry;
    const index = list.findLastIndex((other) => other === listener || other.listener === listener);
    if (index < 0) return this;

    const [removed] = list.splice(index, 1);
    if (list.length === 0) forget(this, name);
    else if (list.length === 1) this._events[name] = list[0];
    if (this._events.removeListener !== undefined) this.emit('removeListener', name, removed.listener ?? listener);
    return this;
  }

  declare off: (name: Name, listener: Listener) => this;

  removeAllListeners(...args: [name?: Name]): this {
    if (this._events === undefined) return this;
    const watched = this._events.removeListener !== undefined;
    if (args.length === 0) {
      if (watched) {
        for (const name of Reflect.ownKeys(this._events)) if (name !== 'removeListener') this.removeAllListeners(name);
        this.removeAllListeners('removeListener');
      }
      clear(this);
      return this;
    }
    const name = args[0] as Name;
    if (watched) for (const listener of listOf(this, name).reverse()) this.removeListener(name, listener);
    else if (this._events[name] !== undefined) forget(this, name);
    return this;
  }

  listeners(name: Name): Listener[] {
    return listOf(this, name).map((listener) => listener.listener ?? listener);
  }

  rawListeners(name: Name): Listener[] {
    return listOf(this, name);
  }

  listenerCount(name: Name, listener?: Listener): number {
    if (listener) return listOf(this, name).filter((other) => other === listener || other.listener === listener).length;
    const entry = this._events?.[name];
    return typeof entry === 'function' ? 1 : (entry?.length ?? 0);
  }

  eventNames(): Name[] {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  }
}

export function initializeEmitter(emitter: Emitter, options?: EmitterOptions): void {
  // `Child.prototype = new EventEmitter()` must not make all children share their listeners.
  if (emitter._events === undefined || emitter._events === Object.getPrototypeOf(emitter)._events) clear(emitter);
  emitter._maxListeners ||= undefined;
  if (options?.captureRejections && options.captureRejections !== true) {
    throw errors().invalidArgType('options.captureRejections', 'boolean', options.captureRejections);
  }
  emitter[captures] = options?.captureRejections || Emitter.prototype[captures];
}

// A function and not a class, so that `EventEmitter.call(anyObject)` works.
function EventEmitterFunction(this: Emitter, options?: EmitterOptions): void {
  initializeEmitter(this, options);
}

const { prototype } = Emitter;
prototype.on = prototype.addListener;
prototype.off = prototype.removeListener;
for (const key of Object.getOwnPropertyNames(prototype)) Object.defineProperty(prototype, key, { enumerable: true });
Object.assign(prototype, { _events: undefined, _eventsCount: 0, _maxListeners: undefined });
defineHidden(prototype, captures, false);
defineHidden(prototype, 'constructor', EventEmitterFunction);
EventEmitterFunction.prototype = prototype;
Object.defineProperty(EventEmitterFunction, 'name', { value: 'EventEmitter' });

export type EventEmitter = Emitter;
export const EventEmitter = EventEmitterFunction as unknown as {
  new (options?: EmitterOptions): Emitter;
  prototype: Emitter;
};
