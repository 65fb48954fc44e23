// EventTarget and dispatch, after https://dom.spec.whatwg.org/#dispatching-events.
import { reportException } from 'native:host';
import { type Event, type EventState, phases, shadowTrees, stateOf } from './event.ts';
import { inBrowser } from './host_kind.ts';
import { inspectAs, tagClasses } from './properties.ts';

// biome-ignore lint/suspicious/noExplicitAny: a listener names the kind of event that it expects
export type Callback = ((event: any) => unknown) | { handleEvent(event: Event): unknown };

/** A target with a parent implements this method, and events then capture and bubble along the chain. */
export const parentOf: unique symbol = Symbol('parentOf');
/** A target that implements this method is told the new count whenever a listener is added or removed. */
export const listenersChanged: unique symbol = Symbol('listenersChanged');
/** An option of `addEventListener` for our own listeners, which `stopImmediatePropagation` must not skip. */
export const unstoppable: unique symbol = Symbol('unstoppable');

interface ListenerOptions {
  capture?: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: EventTarget & { aborted: boolean };
  [unstoppable]?: boolean;
}

interface Registration extends ListenerOptions {
  callback: Callback;
  removed: boolean;
}

/** Runs one listener by calling `call`. A host can report errors its own way, or add a checkpoint afterwards. */
export type ListenerRunner = (call: () => unknown, callback: Callback) => void;

function throwOnTick(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}

/** Reports a listener's exception as the host does: at once in a browser, from a tick in Node. */
export function runListener(call: () => unknown): void {
  try {
    const result = call() as PromiseLike<unknown> | undefined;
    if (!inBrowser && typeof result?.then === 'function') result.then(undefined, throwOnTick);
  } catch (error) {
    if (inBrowser) reportException(error);
    else throwOnTick(error);
  }
}

const errors = () => require('./coded_errors.ts') as typeof import('./coded_errors.ts');

// Kept outside the instances, so that an object made elsewhere, such as a window, can be a target too.
const registry = new WeakMap<object, Map<string, Registration[]>>();

function registrations(target: object, type: string): Registration[] {
  const byType = registry.get(target) ?? new Map<string, Registration[]>();
  const list = byType.get(type) ?? [];
  registry.set(target, byType.set(type, list));
  return list;
}

function remove(target: EventTarget, type: string, registration: Registration): void {
  if (registration.removed) return;
  registration.removed = true;
  const list = registrations(target, type);
  list.splice(list.indexOf(registration), 1);
  target[listenersChanged]?.(type, list.length);
}

export function listenersOf(target: object, type: string): Callback[] {
  return (
    registry
      .get(target)
      ?.get(type)
      ?.map(({ callback }) => callback) ?? []
  );
}

function invoke(target: EventTarget, event: Event, state: EventState, run: ListenerRunner, capture?: boolean): void {
  const live = registry.get(target)?.get(state.type);
  if (!live || (inBrowser && state.stopped)) return;
  state.currentTarget = target;
  const due = live.slice();
  for (let index = 0; index < due.length; index++) {
    const registration = due[index];
    const { callback } = registration;
    if (registration.removed || (inBrowser && registration.capture !== capture)) continue;
    if (state.stoppedImmediately && !registration[unstoppable]) continue;
    if (registration.once) remove(target, state.type, registration);
    state.inPassiveListener = Boolean(registration.passive);
    run(
      () => (typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent?.(event)),
      callback,
    );
    state.inPassiveListener = false;
    // Node walks a linked list, so it reaches a listener added by any but the last one.
    if (!inBrowser && index < due.length - 1 && live.at(-1) !== due.at(-1)) {
      due.push(...live.filter((added) => !due.includes(added)));
    }
  }
}

/** For `window.event`. */
export const dispatching: { event?: Event } = {};

/** Dispatches an event along its path. Returns false if a listener cancelled it. */
export function dispatch(target: EventTarget, event: Event, run: ListenerRunner = runListener): boolean {
  const state = stateOf(event) as EventState;
  const path: EventTarget[] = [];
  Object.assign(state, { dispatching: true, target, path });
  for (let node: EventTarget | null | undefined = target; node; node = node[parentOf]?.(event)) path.push(node);
  const { seenFrom } = shadowTrees;
  const targets = seenFrom && path.map((node) => seenFrom(target, node));
  const outer = dispatching.event;
  dispatching.event = event;

  // Node has no capture pass: it calls all listeners in the order they were added.
  for (let index = inBrowser ? path.length - 1 : -1; index >= 0; index--) {
    state.target = targets?.[index] ?? target;
    state.phase = path[index] === state.target ? phases.AT_TARGET : phases.CAPTURING_PHASE;
    invoke(path[index], event, state, run, true);
  }
  for (let index = 0; index < path.length; index++) {
    state.target = targets?.[index] ?? target;
    state.phase = path[index] === state.target ? phases.AT_TARGET : phases.BUBBLING_PHASE;
    if (state.bubbles || state.phase === phases.AT_TARGET) invoke(path[index], event, state, run, false);
  }

  if (seenFrom && seenFrom(state.target, null) !== state.target) state.target = null;
  dispatching.event = outer;
  Object.assign(state, { dispatching: false, currentTarget: null, path: [], phase: phases.NONE });
  if (inBrowser) Object.assign(state, { stopped: false, stoppedImmediately: false });
  return !state.canceled;
}

/** Dispatches an event that comes from the host and not from a script. */
export function fire(target: EventTarget, event: Event, run?: ListenerRunner): boolean {
  (stateOf(event) as EventState).trusted = true;
  return dispatch(target, event, run);
}

function alreadyDispatching(type: string): Error {
  const message = `The event "${type}" is already being dispatched`;
  if (!inBrowser) return errors().codedError(Error, 'ERR_EVENT_RECURSION', message);
  const { DOMException } = require('./dom_exception.ts') as typeof import('./dom_exception.ts');
  return new DOMException(message, 'InvalidStateError');
}

function readOptions(options: ListenerOptions | boolean | null | undefined): ListenerOptions {
  return typeof options === 'object' && options !== null ? options : { capture: Boolean(options) };
}

// A bare `addEventListener(...)` in a browser has no receiver and means the global object.
const receiver = (self: EventTarget | undefined): EventTarget => self ?? (globalThis as unknown as EventTarget);

export class EventTarget {
  [parentOf]?(event: Event): EventTarget | null | undefined;
  [listenersChanged]?(type: string, count: number): void;

  addEventListener(type: string, callback: Callback | null, options?: ListenerOptions | boolean): void {
    const { capture, once, passive, signal, [unstoppable]: resists } = readOptions(options);
    if (signal !== undefined) errors().validateAbortSignal(signal, 'options.signal');
    if (callback === null || callback === undefined || signal?.aborted) return;
    if (typeof callback !== 'function' && typeof callback !== 'object') {
      throw errors().invalidArgType('listener', 'EventListener', callback);
    }
    const target = receiver(this);
    const name = `${type}`;
    const list = registrations(target, name);
    if (list.some((other) => other.callback === callback && other.capture === Boolean(capture))) return;

    const added = { callback, capture: Boolean(capture), once, passive, removed: false, [unstoppable]: resists };
    list.push(added);
    signal?.addEventListener('abort', () => remove(target, name, added), { once: true, [unstoppable]: true });
    target[listenersChanged]?.(name, list.length);
  }

  removeEventListener(type: string, callback: Callback | null, options?: ListenerOptions | boolean): void {
    const capture = Boolean(readOptions(options).capture);
    const target = receiver(this);
    const name = `${type}`;
    const found = registrations(target, name).find((other) => other.callback === callback && other.capture === capture);
    if (found) remove(target, name, found);
  }

  dispatchEvent(event: Event): boolean {
    const state = stateOf(event);
    if (!state) throw errors().invalidArgType('event', 'Event', event);
    if (state.dispatching) throw alreadyDispatching(state.type);
    state.trusted = false;
    return dispatch(receiver(this), event);
  }
}

/** The function that an `on…` property holds, by the listener that calls it. */
export const handlersByListener = new WeakMap<object, object>();

// A page may patch these, as zone.js does, and a handler must not pass through its patches.
const { addEventListener, removeEventListener } = EventTarget.prototype;

/** Defines `on<type>` on a prototype. A handler keeps the place among the listeners that its first assignment took. */
export function defineEventHandler(owner: object, type: string, onSet?: (target: EventTarget) => void): void {
  const slots = new WeakMap<object, { handler: (event: Event) => unknown; listener: Callback }>();
  Object.defineProperty(owner, `on${type}`, {
    configurable: true,
    enumerable: true,
    get(this: EventTarget): unknown {
      return slots.get(receiver(this))?.handler ?? null;
    },
    set(this: EventTarget, handler: unknown) {
      const target = receiver(this);
      const slot = slots.get(target);
      if (typeof handler !== 'function') {
        if (slot) removeEventListener.call(target, type, slot.listener);
        slots.delete(target);
        return;
      }
      const listener: Callback =
        slot?.listener ??
        ((event: Event) => {
          const result = slots.get(target)?.handler.call(target, event);
          if (inBrowser && result === false) event.preventDefault();
          return result;
        });
      slots.set(target, { handler: handler as (event: Event) => unknown, listener });
      if (inBrowser) handlersByListener.set(listener, handler);
      addEventListener.call(target, type, listener);
      onSet?.(target);
    },
  });
}

tagClasses(EventTarget);
inspectAs(EventTarget, []);
