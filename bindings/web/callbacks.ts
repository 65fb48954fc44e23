// How the browser calls into a page from a task, when the JavaScript stack is otherwise empty.
import { write } from 'native:host';
import { runCallback } from 'native:web';
import type { Event } from '../common/event.ts';
import { type EventTarget, fire } from '../common/event_target.ts';

/** Fires a trusted event, with microtasks between its listeners. Returns false if it was cancelled. */
export function fireFromTask(target: EventTarget, event: Event): boolean {
  return fire(target, event, (call) => runCallback(call, `${event.type} listener`));
}

export type Fire = typeof fireFromTask;

const notesGiven = new Set<string>();

/** Tells the user, once and on standard error, where this page differs from a real one. */
export function note(text: string): void {
  if (notesGiven.has(text)) return;
  notesGiven.add(text);
  write(2, `phaseloop: ${text}\n`);
}
