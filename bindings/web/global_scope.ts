// Makes the global object an event target. It is loaded when a script first listens to it.

import { page } from 'native:web';
import { defineEventHandler, dispatching, EventTarget, listenersChanged } from '../common/event_target.ts';
import { notify } from '../common/notices.ts';
import { defineHidden, tagClasses } from '../common/properties.ts';
import type { ErrorEvent } from './events.ts';
import { noteListener } from './missed_events.ts';

type Viewport = typeof import('./rendering/viewport.ts');

/** A script file runs in a page that has finished loading, so such a listener would wait in vain. */
export function noteLateLoadListener(type: string): void {
  if (page.isMarkup || page.isWorker || (type !== 'load' && type !== 'DOMContentLoaded')) return;
  notify(`the page had loaded before this script began, so "${type}" will not fire; put the script in an .html file`);
}

export class Window extends EventTarget {
  [listenersChanged](type: string): void {
    noteListener(type);
    if (this === scope) noteLateLoadListener(type);
  }
}
export class WorkerGlobalScope extends EventTarget {}
export class DedicatedWorkerGlobalScope extends WorkerGlobalScope {}

// It makes the globals that we lack, and has the place of a browser's WindowProperties.
const lackedGlobals = Object.setPrototypeOf(Object.getPrototypeOf(globalThis), EventTarget.prototype);
tagClasses(page.isWorker ? DedicatedWorkerGlobalScope : Window);
Object.setPrototypeOf((page.isWorker ? WorkerGlobalScope : Window).prototype, lackedGlobals);

export const scope: EventTarget = Object.setPrototypeOf(
  globalThis,
  (page.isWorker ? DedicatedWorkerGlobalScope : Window).prototype,
);
export const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;

/** Holds the `on…` properties, which the global object's own ones forward to. */
const handlers = {};

function handlerProperty(name: string): object {
  if (!(name in handlers)) defineEventHandler(handlers, name.slice('on'.length));
  return handlers;
}

type ErrorHandler = (message: unknown, ...details: unknown[]) => unknown;
const errorHandlers = new WeakMap<object, ErrorHandler>();

/** `onerror` alone takes the event's fields as arguments, and cancels by returning true. */
export function adaptHandler(name: PropertyKey, value: unknown): unknown {
  if (name !== 'onerror' || typeof value !== 'function') return value;
  const handler = value as ErrorHandler;
  const adapted = (event: InstanceType<typeof ErrorEvent>) => {
    const window = event.currentTarget;
    if (!('lineno' in event)) return handler.call(window, event);
    return handler.call(window, event.message, event.filename, event.lineno, event.colno, event.error) !== true;
  };
  errorHandlers.set(adapted, handler);
  return adapted;
}

/** Reads one of the globals that globals.cpp calls live: a handler, the event, or a measure of the viewport. */
export function getLive(name: string): unknown {
  if (name === 'event') return dispatching.event;
  if (!name.startsWith('on')) return (require('./rendering/viewport.ts') as Viewport).readings[name]();
  const handler = Reflect.get(handlerProperty(name), name, scope);
  return errorHandlers.get(handler) ?? handler;
}

export function setLive(name: string, value: unknown): void {
  if (!name.startsWith('on')) defineHidden(scope, name, value);
  else Reflect.set(handlerProperty(name), name, adaptHandler(name, value), scope);
}
