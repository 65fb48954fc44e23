// The static functions of the `events` module, which work on emitters and event targets alike.
import { asyncIteratorPrototype } from '../common/async_iterator.ts';
import {
  abortError,
  invalidArgType,
  validateAbortSignal,
  validateFunction,
  validateInteger,
  validateNumber,
  validateObject,
} from '../common/coded_errors.ts';
import { dispose } from '../common/properties.ts';
import { defaults, type EmitterOptions, EventEmitter, type Listener } from './emitter.ts';

type Name = string | symbol;
type Source = EventEmitter | EventTarget;

const targets = () => require('../common/event_target.ts') as typeof import('../common/event_target.ts');
const isEmitter = (source: Source): source is EventEmitter => typeof (source as EventEmitter)?.on === 'function';
const targetLimits = new WeakMap<object, number>();

function checkTarget(source: Source, name: string): void {
  if (typeof (source as EventTarget)?.addEventListener !== 'function') {
    throw invalidArgType(name, ['EventEmitter', 'EventTarget'], source);
  }
}

/** Adds a listener and returns the function that removes it. */
function listen(source: Source, name: Name, listener: Listener, once = false): () => void {
  if (isEmitter(source)) {
    source[once ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source.addEventListener !== 'function') throw invalidArgType('emitter', 'EventEmitter', source);
  source.addEventListener(name as string, listener, { once });
  return () => source.removeEventListener(name as string, listener);
}

/** Calls `listener` when the signal aborts, even if another listener stops the event. Returns the undo function. */
export function onAbort(signal: AbortSignal, listener: Listener): () => void {
  signal.addEventListener('abort', listener, { once: true, [targets().unstoppable]: true } as { once: true });
  return () => signal.removeEventListener('abort', listener);
}

export function addAbortListener(signal: AbortSignal, listener: Listener): { [dispose](): void } {
  validateAbortSignal(signal ?? null, 'signal');
  validateFunction(listener, 'listener');
  if (!signal.aborted) return { [dispose]: onAbort(signal, listener) };
  queueMicrotask(() => listener());
  return { [dispose]() {} };
}

// Asynchronous, as in Node, where adopting the inner promise costs two more jobs.
export async function once(source: Source, name: Name, options: { signal?: AbortSignal } = {}): Promise<unknown[]> {
  validateObject(options, 'options');
  const { signal } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);

  return new Promise((resolve, reject) => {
    const undo: (() => void)[] = [];
    const settle = <T>(how: (outcome: T) => void, outcome: T) => {
      for (const remove of undo) remove();
      how(outcome);
    };
    undo.push(listen(source, name, (...args) => settle(resolve, args), true));
    if (name !== 'error' && isEmitter(source)) undo.push(listen(source, 'error', (e) => settle(reject, e), true));
    if (signal) undo.push(onAbort(signal, () => settle(reject, abortError(signal))));
  });
}

export interface IterationOptions {
  signal?: AbortSignal;
  close?: Name[];
  highWaterMark?: number;
  lowWaterMark?: number;
}

export function on(source: Source, name: Name, options: IterationOptions = {}): AsyncIterableIterator<unknown> {
  return iterateEvents(source, name, options, (args) => args);
}

/** `events.on`, with `pick` choosing what to yield for the arguments of each event. */
export function iterateEvents(
  source: Source,
  name: Name,
  options: IterationOptions,
  pick: (args: unknown[]) => unknown,
): AsyncIterableIterator<unknown> {
  validateObject(options, 'options');
  const { signal, close = [], highWaterMark = Number.MAX_SAFE_INTEGER, lowWaterMark = 1 } = options;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);
  validateInteger(highWaterMark, 'options.highWaterMark', 1);
  validateInteger(lowWaterMark, 'options.lowWaterMark', 1);

  const flow = source as unknown as { pause(): void; resume(): void };
  const backlog: unknown[] = [];
  const waiting: PromiseWithResolvers<IteratorResult<unknown>>[] = [];
  const undo: (() => void)[] = [];
  let paused = false;
  let finished = false;
  let failure: unknown;

  function finish(): Promise<IteratorResult<unknown>> {
    for (const remove of undo.splice(0)) remove();
    finished = true;
    const result = { value: undefined, done: true } as const;
    for (const request of waiting.splice(0)) request.resolve(result);
    return Promise.resolve(result);
  }

  function fail(error: unknown): void {
    if (waiting.length > 0) waiting.shift()?.reject(error);
    else failure = error;
    finish();
  }

  function receive(...args: unknown[]): void {
    if (waiting.length > 0) {
      waiting.shift()?.resolve({ value: pick(args), done: false });
    } else if (backlog.push(pick(args)) > highWaterMark && !paused) {
      paused = true;
      flow.pause();
    }
  }

  function next(): Promise<IteratorResult<unknown>> {
    if (backlog.length > 0) {
      const value = backlog.shift();
      if (paused && backlog.length < lowWaterMark) {
        paused = false;
        flow.resume();
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure) {
      const rejection = Promise.reject(failure);
      failure = undefined;
      return rejection;
    }
    if (finished) return finish();
    const request = Promise.withResolvers<IteratorResult<unknown>>();
    waiting.push(request);
    return request.promise;
  }

  undo.push(listen(source, name, receive));
  if (name !== 'error' && isEmitter(source)) undo.push(listen(source, 'error', fail));
  for (const closing of close) undo.push(listen(source, closing, finish));
  if (signal) undo.push(onAbort(signal, () => fail(abortError(signal))));

  return Object.assign(Object.create(asyncIteratorPrototype), {
    next,
    return: finish,
    throw(error: unknown): void {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'Error', error);
      fail(error);
    },
  });
}

export function getEventListeners(source: Source, name: Name): unknown[] {
  if (typeof (source as EventEmitter)?.listeners === 'function') return (source as EventEmitter).listeners(name);
  checkTarget(source, 'emitter');
  return targets().listenersOf(source, String(name));
}

export function getMaxListeners(source: Source): number {
  if (isEmitter(source)) return source.getMaxListeners();
  checkTarget(source, 'emitter');
  return targetLimits.get(source) ?? (source instanceof AbortSignal ? 0 : defaults.maxListeners);
}

export function setMaxListeners(limit = defaults.maxListeners, ...sources: Source[]): void {
  validateNumber(limit, 'setMaxListeners', 0);
  if (sources.length === 0) defaults.maxListeners = limit;
  for (const source of sources) {
    if (isEmitter(source)) {
      source.setMaxListeners(limit);
    } else {
      checkTarget(source, 'eventTargets');
      targetLimits.set(source, limit);
    }
  }
}

export function makeAsyncResourceEmitter(): unknown {
  const { AsyncResource } = require('node:async_hooks') as typeof import('node:async_hooks');
  return class EventEmitterAsyncResource extends EventEmitter {
    readonly asyncResource: InstanceType<typeof AsyncResource>;

    constructor(options?: EmitterOptions & { name?: string }) {
      super(options);
      this.asyncResource = Object.assign(new AsyncResource(options?.name ?? new.target.name), { eventEmitter: this });
    }

    emit(name: Name, ...args: unknown[]): boolean {
      return this.asyncResource.runInAsyncScope(() => super.emit(name, ...args));
    }

    get asyncId(): number {
      return this.asyncResource.asyncId();
    }

    get triggerAsyncId(): number {
      return this.asyncResource.triggerAsyncId();
    }

    emitDestroy(): void {
      this.asyncResource.emitDestroy();
    }
  };
}
