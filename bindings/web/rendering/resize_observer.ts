// https://drafts.csswg.org/resize-observer/#processing-model

import { runCallback } from 'native:web';
import { tagClasses } from '../../common/properties.ts';
import { Element } from '../dom/element.ts';
import { ancestry } from '../dom/tree.ts';
import { reportMessage } from '../errors.ts';
import { boxOf, rect } from './layout.ts';
import { afterLayoutChanges } from './layout_changes.ts';
import { awaitEffect } from './style_sheets.ts';

interface Observer {
  /** Each target, with the size last reported for it. */
  sizes: Map<Element, string>;
  deliver(entries: object[]): void;
}

const observers: Observer[] = [];

const sizeOf = (target: Element) => `${boxOf(target).width} ${boxOf(target).height}`;
const depthOf = (target: Element) => ancestry(target).length;
const resized = ({ sizes }: Observer) => [...sizes.keys()].filter((target) => sizes.get(target) !== sizeOf(target));

function entryFor(target: Element): object {
  const { width, height } = boxOf(target);
  const size = [{ inlineSize: width, blockSize: height }];
  return { target, contentRect: rect(0, 0, width, height), contentBoxSize: size, borderBoxSize: size };
}

/** Reports the targets deeper than `depth`, and returns the shallowest depth among them. */
function broadcast(depth: number): number {
  const batches = observers.map((observer) => resized(observer).filter((target) => depthOf(target) > depth));
  let shallowest = Number.POSITIVE_INFINITY;
  for (const [index, batch] of batches.entries()) {
    const { sizes, deliver } = observers[index];
    const targets = batch.filter((target) => sizes.has(target));
    for (const target of targets) {
      sizes.set(target, sizeOf(target));
      shallowest = Math.min(shallowest, depthOf(target));
    }
    if (targets.length > 0) runCallback(() => deliver(targets.map(entryFor)), 'ResizeObserver');
  }
  return shallowest;
}

// Each round goes deeper than the last, which is what ends the loop.
function update(): void {
  for (let depth = 0; Number.isFinite(depth); ) depth = broadcast(depth);
  if (observers.every((observer) => resized(observer).length === 0)) return;
  reportMessage('ResizeObserver loop completed with undelivered notifications.');
  requestUpdate();
}

const requestUpdate = afterLayoutChanges('layout', () => observers.some(({ sizes }) => sizes.size > 0), update);

export class ResizeObserver {
  readonly #sizes = new Map<Element, string>();
  readonly #boxes = new WeakMap<Element, string>();

  constructor(callback: (entries: object[], observer: ResizeObserver) => void) {
    if (typeof callback !== 'function') throw new TypeError('ResizeObserver needs a function');
    observers.push({ sizes: this.#sizes, deliver: (entries) => callback.call(this, entries, this) });
  }

  observe(target: Element, options?: { box?: string } | null): void {
    if (!(target instanceof Element)) throw new TypeError("parameter 1 is not of type 'Element'.");
    const { box = 'content-box' } = options ?? {};
    if (!/^(content|border|device-pixel-content)-box$/.test(box)) {
      throw new TypeError(`The provided value '${box}' is not a valid enum value of type ResizeObserverBoxOptions.`);
    }
    awaitEffect('layout');
    // Another box makes it a new observation, which goes last.
    if (this.#boxes.get(target) !== box) this.#sizes.delete(target);
    this.#boxes.set(target, box);
    if (!this.#sizes.has(target)) this.#sizes.set(target, 'never reported');
    requestUpdate();
  }

  unobserve(target: Element): void {
    this.#sizes.delete(target);
  }

  disconnect(): void {
    this.#sizes.clear();
  }
}

tagClasses(ResizeObserver);
