// Which changes of style start a CSS animation: https://drafts.csswg.org/css-animations-2/#event-dispatch.
import { listenersOf } from '../../common/event_target.ts';
import { noteGap } from '../../common/notices.ts';
import type { Element } from '../dom/element.ts';
import { deepAncestry } from '../dom/tree.ts';
import { AnimationEvent } from '../events.ts';
import { scope } from '../global_scope.ts';
import { hasKeyframes } from './cascade.ts';
import { asElapsedTime, type Effect, startEffect } from './effect_events.ts';
import { type Timing, timingsOf } from './effect_timing.ts';
import { type Style, sheets } from './styles.ts';

/** One with more only gets its first event, since a run has to end. */
const MOST_ITERATIONS = 100;

function start(element: Element, { name: animationName, duration, delay, iterations }: Timing): Effect {
  const event = (type: string, elapsedTime: number) =>
    new AnimationEvent(type, { bubbles: true, animationName, elapsedTime: asElapsedTime(elapsedTime) });
  const due: Effect['due'] = [[Math.max(delay, 0), event('animationstart', 0)]];
  if (iterations <= MOST_ITERATIONS) {
    for (let done = 1; done < iterations + 1; done++) {
      const time = Math.min(done, iterations) * duration;
      due.push([delay + time, event(done < iterations ? 'animationiteration' : 'animationend', time / 1000)]);
    }
  } else if ([...deepAncestry(element), scope].some((target) => listenersOf(target, 'animationiteration').length > 0)) {
    noteGap('ignored', 'the iterations of an endless animation');
  }
  return startEffect({ element, due, cancelEvent: (elapsedTime) => event('animationcancel', elapsedTime) });
}

const running = new WeakMap<Element, Map<string, Effect>>();

export function updateAnimations(element: Element, before: Style | undefined, after: Style): void {
  const current = (before && running.get(element)) || new Map<string, Effect>();
  running.set(element, current);
  const timings = timingsOf(after, 'animation').filter(({ name }) => hasKeyframes(element, name));
  if (sheets.areAwaited && /paused/.test(`${after.get('animation')} ${after.get('animation-play-state')}`)) {
    noteGap('ignored', 'the pausing of an animation');
  }
  for (const [name, effect] of current) {
    if (timings.some((timing) => timing.name === name)) continue;
    effect.isCancelled = true;
    current.delete(name);
  }
  for (const timing of timings) if (!current.has(timing.name)) current.set(timing.name, start(element, timing));
}
