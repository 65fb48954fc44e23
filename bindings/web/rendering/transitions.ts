// Which changes of style start a transition: https://drafts.csswg.org/css-transitions/#starting.
import { noteGap } from '../../common/notices.ts';
import type { Element } from '../dom/element.ts';
import { TransitionEvent } from '../events.ts';
import { asElapsedTime, type Effect, startEffect } from './effect_events.ts';
import { type Timing, timingsOf } from './effect_timing.ts';
import { type Style, sheets } from './styles.ts';

const sides = ['top', 'right', 'bottom', 'left'];
const corners = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];

/** The shorthands that take up to four values. */
const parts: Record<string, string[]> = {
  margin: sides.map((side) => `margin-${side}`),
  padding: sides.map((side) => `padding-${side}`),
  inset: sides,
  'border-color': sides.map((side) => `border-${side}-color`),
  'border-radius': corners.map((corner) => `border-${corner}-radius`),
};

/** The properties that we know to transition, by their value when none is given. */
const initialValues: [names: RegExp, value: string][] = [
  [/^(opacity|flex-shrink)$/, '1'],
  [/^(transform|translate|rotate|scale|filter|box-shadow|text-shadow)$/, 'none'],
  [/^((margin|padding)-(top|right|bottom|left)|border-.*-radius|flex-grow|letter-spacing)$/, '0'],
  [/^((min-|max-)?(width|height)|top|right|bottom|left|z-index)$/, 'auto'],
  [/^(color|border-.*-color|fill)$/, 'black'],
  [/^background-color$/, 'transparent'],
  [/^visibility$/, 'visible'],
  [/^font-size$/, '16px'],
];
const neverTransitions =
  /^(--|transition|animation|display$|position$|overflow|cursor$|pointer-events$|content$|float$|text-align$|font-(family|style)$|will-change$|user-select$)/;

function initialValue({ localName }: Element, property: string): string | undefined {
  const hasMargins = /^(blockquote|body|dl|figure|h[1-6]|ol|p|pre|ul)$/.test(localName);
  if (hasMargins && /^margin-(top|bottom)$/.test(property)) return '1em';
  return initialValues.find(([names]) => names.test(property))?.[1];
}

function normalised(value: string): string {
  const numbers = value.toLowerCase().replace(/(?<![\w#.])[\d.]+/g, (number) => `${Number(number)}`);
  return numbers.replace(/\b0(px|r?em|%)/g, '0').replace(/,\s+/g, ',');
}

function longhandsOf(style: Style): Style {
  const longhands: Style = new Map();
  for (const [name, text] of style) {
    const value = normalised(text);
    const words = value.match(/(\([^)]*\)|\S)+/g) ?? [];
    const isColour = name === 'background' && words.length === 1 && !/url|gradient|none/.test(value);
    if (!Object.hasOwn(parts, name)) longhands.set(isColour ? 'background-color' : name, value);
    else
      for (const [index, part] of parts[name].entries())
        longhands.set(part, words[index] ?? words[index % 2] ?? words[0]);
  }
  return longhands;
}

function covers(name: string, property: string): boolean {
  const isPart = Object.hasOwn(parts, name) && parts[name].includes(property);
  return name === 'all' || name === property || isPart || property.startsWith(`${name}-`);
}

function start(element: Element, propertyName: string, { duration, delay }: Timing): Effect {
  const event = (type: string, elapsedTime: number) =>
    new TransitionEvent(type, { bubbles: true, propertyName, elapsedTime: asElapsedTime(elapsedTime) });
  const due: Effect['due'] = [
    [0, event('transitionrun', 0)],
    [Math.max(delay, 0), event('transitionstart', 0)],
    [delay + duration, event('transitionend', duration / 1000)],
  ];
  return startEffect({ element, due, cancelEvent: (elapsedTime) => event('transitioncancel', elapsedTime) });
}

const running = new WeakMap<Element, Map<string, Effect>>();

export function updateTransitions(element: Element, oldStyle: Style, newStyle: Style): void {
  const current = running.get(element) ?? new Map<string, Effect>();
  running.set(element, current);
  const [before, after] = [longhandsOf(oldStyle), longhandsOf(newStyle)];
  const timings = timingsOf(newStyle, 'transition');
  for (const property of new Set([...before.keys(), ...after.keys()].sort())) {
    const initial = initialValue(element, property);
    const values = [before, after].map((style) => style.get(property) ?? initial);
    const timing = timings.findLast(({ name }) => covers(name, property));
    const isChanged = values[0] !== values[1] && !neverTransitions.test(property);
    if (isChanged || !timing) Object.assign(current.get(property) ?? {}, { isCancelled: true });
    // Nothing transitions from or to a size that layout decides.
    const isAuto = initial === 'auto' && values.some((value) => /^(auto|none|.*-content)$/.test(`${value}`));
    if (!isChanged || isAuto || !timing || timing.duration + timing.delay <= 0) continue;
    if (initial !== undefined) current.set(property, start(element, property, timing));
    else if (sheets.areAwaited) noteGap('ignored', `a transition of ${property}`);
  }
}
