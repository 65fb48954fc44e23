// How the browser calls into a page from a task, when the JavaScript stack is otherwise empty.
import { noteRule } from 'native:host';
import { callingListenerIn, hasProbes } from 'native:probes';
import { runCallback } from 'native:web';
import type { Event } from '../common/event.ts';
import { type EventTarget, fire, handlersByListener, listenersOf } from '../common/event_target.ts';

export const listenerCalls = { count: 0 };

const isTraced = hasProbes();

/** Lets a trace fold the step if the listener is a package's. */
function traced(call: () => unknown, listener: object): () => unknown {
  return () => {
    const { fileOf } = require('../trace/probes.ts') as typeof import('../trace/probes.ts');
    callingListenerIn(fileOf(handlersByListener.get(listener) ?? listener));
    return call();
  };
}

/** Fires a trusted event, with microtasks between its listeners. Returns false if it was cancelled. */
export function fireFromTask(target: EventTarget, event: Event): boolean {
  return fire(target, event, (call, listener) => {
    listenerCalls.count++;
    runCallback(isTraced ? traced(call, listener) : call, `${event.type} listener`);
  });
}

export function fireMessage(target: EventTarget, event: Event): void {
  if (listenersOf(target, 'message').length === 0) noteRule('message.unheard', 'a message finds no listener');
  fireFromTask(target, event);
}

export type Fire = typeof fireFromTask;
