// How the browser calls into a page from a task, when the JavaScript stack is otherwise empty.
import { noteRule } from 'native:host';
import { runCallback } from 'native:web';
import type { Event } from '../common/event.ts';
import { type EventTarget, fire, listenersOf } from '../common/event_target.ts';

/** Fires a trusted event, with microtasks between its listeners. Returns false if it was cancelled. */
export function fireFromTask(target: EventTarget, event: Event): boolean {
  return fire(target, event, (call) => runCallback(call, `${event.type} listener`));
}

export function fireMessage(target: EventTarget, event: Event): void {
  if (listenersOf(target, 'message').length === 0) noteRule('message.unheard', 'a message finds no listener');
  fireFromTask(target, event);
}

export type Fire = typeof fireFromTask;
