// Fires the events of transitions and animations as frames reach their times. No value is interpolated.
import type { Event } from '../../common/event.ts';
import { noteGap } from '../../common/notices.ts';
import { fireFromTask, listenerCalls } from '../callbacks.ts';
import type { Element } from '../dom/element.ts';
import { quirks } from '../quirks.ts';
import { oncePerFrame } from './layout_changes.ts';
import { computedStyleOf } from './styles.ts';

export interface Effect {
  element: Element;
  /** The events still to come, with their times since the first frame. */
  due: [at: number, event: Event][];
  /** For one that is cut short after that many seconds. */
  cancelEvent(elapsedTime: number): Event;
  isCancelled?: boolean;
  startTime?: number;
}

export const asElapsedTime = (seconds: number): number => (quirks.hasShortElapsedTime ? Math.fround(seconds) : seconds);

let running: Effect[] = [];

const requestUpdate = oncePerFrame('animation', (frameTime) => {
  const events: [at: number, element: Element, event: Event][] = [];
  for (const effect of running) {
    const { element, due } = effect;
    if (effect.isCancelled || !computedStyleOf(element)) {
      const { startTime } = effect;
      if (startTime !== undefined)
        events.push([frameTime, element, effect.cancelEvent((frameTime - startTime) / 1000)]);
      due.length = 0;
    }
    effect.startTime ??= frameTime;
    for (; due.length > 0 && effect.startTime + due[0][0] <= frameTime; due.shift()) {
      events.push([effect.startTime + due[0][0], element, due[0][1]]);
    }
  }
  running = running.filter(({ due }) => due.length > 0);
  if (running.length > 0) requestUpdate();
  let last: { at: number; element: Element } | undefined;
  for (const [at, element, event] of events.sort(([a], [b]) => a - b)) {
    const callsBefore = listenerCalls.count;
    fireFromTask(element, event);
    if (listenerCalls.count === callsBefore) continue;
    if (quirks.mixesUpAnimatedElements && last?.at === at && last.element !== element) {
      noteGap('ignored', 'the chance order of elements whose transitions or animations have events at the same time');
    }
    last = { at, element };
  }
});

export function startEffect(effect: Effect): Effect {
  running.push(effect);
  requestUpdate();
  return effect;
}
