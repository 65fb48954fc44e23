// https://w3c.github.io/IntersectionObserver/#processing-model. A frame only computes entries; a task delivers them.

import { queueTask, runCallback } from 'native:web';
import { tagClasses } from '../../common/properties.ts';
import { Element } from '../dom/element.ts';
import { clientRect, hasBox, pixels, type Rect, rect, viewport } from './layout.ts';
import { afterLayoutChanges } from './layout_changes.ts';
import { awaitEffect } from './style_sheets.ts';

interface Options {
  root?: Element | null;
  rootMargin?: string;
  threshold?: number | number[];
}

interface Observer {
  owner: IntersectionObserver;
  /** Each target, with how many thresholds it had reached when last reported. */
  levels: Map<Element, number | undefined>;
  entries: ReturnType<typeof entryFor>[];
  deliver(entries: object[]): void;
}

const observers: Observer[] = [];
let taskQueued = false;

function checkThresholds(given: Options['threshold'] = 0): number[] {
  const thresholds = [given].flat().map(Number);
  if (!thresholds.every(Number.isFinite)) throw new TypeError('The provided double value is non-finite.');
  if (thresholds.some((each) => each < 0 || each > 1)) {
    throw new RangeError('Threshold values must be numbers between 0 and 1');
  }
  return thresholds.length === 0 ? [0] : thresholds.sort((a, b) => a - b);
}

/** Gives all four sides. */
function checkMargin(given = ''): string {
  const margins = `${given}`.match(/\S+/g) ?? ['0px'];
  if (margins.length > 4 || !margins.every((margin) => /^[+-]?\d*\.?\d+(e[+-]?\d+)?(px|%)$/i.test(margin))) {
    throw new DOMException('rootMargin must be specified in pixels or percent.', 'SyntaxError');
  }
  const [top, right = top, bottom = top, left = right] = margins;
  return `${top} ${right} ${bottom} ${left}`;
}

function rootBoundsOf({ root, rootMargin }: IntersectionObserver): Rect {
  const { x, y, width, height } =
    root instanceof Element ? clientRect(root) : rect(0, 0, viewport.width, viewport.height);
  const margins = rootMargin.split(' ').map((margin, side) => pixels(margin, side % 2 ? width : height) ?? 0);
  const [top, right, bottom, left] = margins;
  return rect(x - left, y - top, width + left + right, height + top + bottom);
}

function entryFor(target: Element, rootBounds: Rect, time: number) {
  const bounds = clientRect(target);
  const x = Math.max(bounds.left, rootBounds.left);
  const y = Math.max(bounds.top, rootBounds.top);
  const width = Math.min(bounds.right, rootBounds.right) - x;
  const height = Math.min(bounds.bottom, rootBounds.bottom) - y;
  const isIntersecting = hasBox(target) && width >= 0 && height >= 0;
  const area = bounds.width * bounds.height;
  const share = area > 0 ? (width * height) / area : 1;
  return {
    target,
    time,
    rootBounds,
    isIntersecting,
    boundingClientRect: bounds,
    intersectionRect: isIntersecting ? rect(x, y, width, height) : rect(0, 0, 0, 0),
    intersectionRatio: isIntersecting ? share : 0,
  };
}

function notify(): void {
  taskQueued = false;
  for (const { entries, deliver } of observers.slice()) {
    if (entries.length > 0) runCallback(() => deliver(entries.splice(0)), 'IntersectionObserver');
  }
}

function update(frameTime: number): void {
  for (const { owner, levels, entries } of observers) {
    for (const [target, previous] of levels) {
      const entry = entryFor(target, rootBoundsOf(owner), frameTime);
      const level = owner.thresholds.filter((each) => entry.isIntersecting && each <= entry.intersectionRatio).length;
      if (level !== previous) entries.push({ ...entry, isIntersecting: level > 0 });
      levels.set(target, level);
    }
  }
  if (taskQueued || observers.every(({ entries }) => entries.length === 0)) return;
  taskQueued = true;
  queueTask('intersection', notify);
}

const requestUpdate = afterLayoutChanges('intersection', () => observers.some(({ levels }) => levels.size > 0), update);

export class IntersectionObserver {
  readonly root: Element | null;
  readonly rootMargin: string;
  readonly thresholds: number[];
  readonly #observer: Observer;

  constructor(callback: (entries: object[], observer: IntersectionObserver) => void, options?: Options) {
    if (typeof callback !== 'function') throw new TypeError('IntersectionObserver needs a function');
    this.root = options?.root ?? null;
    this.thresholds = checkThresholds(options?.threshold);
    this.rootMargin = checkMargin(options?.rootMargin);
    const deliver = (entries: object[]) => callback.call(this, entries, this);
    this.#observer = { owner: this, levels: new Map(), entries: [], deliver };
    observers.push(this.#observer);
  }

  observe(target: Element): void {
    if (!(target instanceof Element)) throw new TypeError("parameter 1 is not of type 'Element'.");
    awaitEffect('layout');
    this.#observer.levels.set(target, this.#observer.levels.get(target));
    requestUpdate();
  }

  unobserve(target: Element): void {
    this.#observer.levels.delete(target);
    this.#observer.entries = this.#observer.entries.filter((entry) => entry.target !== target);
  }

  disconnect(): void {
    this.#observer.levels.clear();
    this.#observer.entries = [];
  }

  takeRecords(): object[] {
    return this.#observer.entries.splice(0);
  }
}

tagClasses(IntersectionObserver);
