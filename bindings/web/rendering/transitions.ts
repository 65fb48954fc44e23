// The events of CSS transitions: https://drafts.csswg.org/css-transitions-2/#event-dispatch. No value is interpolated.
import { atRenderStep } from 'native:web';
import { fireFromTask } from '../callbacks.ts';
import type { Element } from '../dom/element.ts';
import { TransitionEvent } from '../events.ts';

type Style = Map<string, string>;

interface Timing {
  duration: number;
  delay: number;
}

const running = new WeakMap<Element, Map<string, object>>();

const listIn = (value = '') => value.replace(/\([^)]*\)/g, '').split(',');

function timesIn(text = ''): number[] {
  return Array.from(
    text.matchAll(/([\d.]+)(m?s)\b/g),
    ([, amount, unit]) => Number(amount) * (unit === 's' ? 1000 : 1),
  );
}

/** How `property` transitions under `style`, if it does. */
function timingOf(style: Style, property: string): Timing | undefined {
  const shorthand = listIn(style.get('transition'));
  const names = style.has('transition-property') ? listIn(style.get('transition-property')) : shorthand;
  const index = names.findLastIndex((item) => {
    const name = item.split(/\s+/).find((word) => /^(?!ease|linear|step|cubic)[a-z]/.test(word)) ?? 'all';
    return name === 'all' || name === property || property.startsWith(`${name}-`);
  });
  const longhand = (name: string) => timesIn(style.get(name)).at(index) ?? timesIn(style.get(name))[0];
  const times = timesIn(shorthand[index]);
  const duration = longhand('transition-duration') ?? times[0] ?? 0;
  const delay = longhand('transition-delay') ?? times[1] ?? 0;
  return index >= 0 && duration + delay > 0 ? { duration, delay } : undefined;
}

function run(element: Element, propertyName: string, { duration, delay }: Timing, current: Map<string, object>): void {
  const identity = {};
  current.set(propertyName, identity);
  const due: [type: string, at: number, elapsedTime: number][] = [
    ['transitionrun', 0, 0],
    ['transitionstart', delay, 0],
    ['transitionend', delay + duration, duration / 1000],
  ];
  const emit = (type: string, elapsedTime: number) =>
    fireFromTask(element, new TransitionEvent(type, { bubbles: true, propertyName, elapsedTime }));
  let startTime: number | undefined;

  function update(frameTime: number): void {
    if (current.get(propertyName) !== identity || !element.isConnected) {
      if (startTime !== undefined) emit('transitioncancel', (frameTime - startTime) / 1000);
      return;
    }
    startTime ??= frameTime;
    for (; due.length > 0 && frameTime - startTime >= due[0][1]; due.shift()) emit(due[0][0], due[0][2]);
    if (due.length > 0) atRenderStep('animation', update);
  }
  atRenderStep('animation', update);
}

export function startTransitions(element: Element, before: Style, after: Style): void {
  const current = running.get(element) ?? new Map<string, object>();
  running.set(element, current);
  for (const property of new Set([...before.keys(), ...after.keys()].sort())) {
    if (before.get(property) === after.get(property) || /^(transition|display|position)/.test(property)) continue;
    // A size or an offset that is not given is `auto`, and nothing transitions from or to that.
    const isAuto =
      /^(width|height|top|left|right|bottom)$/.test(property) && before.has(property) !== after.has(property);
    const timing = isAuto ? undefined : timingOf(after, property);
    current.delete(property);
    if (timing) run(element, property, timing, current);
  }
}
