// When the callbacks of custom elements run: https://html.spec.whatwg.org/#custom-element-reactions.
import { runListener } from '../../common/event_target.ts';
import type { Document } from './document.ts';
import type { Element } from './element.ts';

export type Run = (call: () => unknown) => void;

/** custom_elements.ts fills this in at the first definition, so that other pages pay nothing. */
export const customization: {
  /** Undefined if the name has no definition. */
  construct?(document: Document, name: string, run: Run): Element | undefined;
  tryUpgrade?(element: Element): void;
  notify?(element: Element, callback: string, ...args: unknown[]): void;
} = {};

const waiting = new WeakMap<Element, (() => unknown)[]>();
/** The elements with reactions to the DOM call that is in progress. */
let affected: Element[] | undefined;

export function enqueue(element: Element, reaction: () => unknown): void {
  reacting(() => {
    const queue = waiting.get(element) ?? [];
    waiting.set(element, queue);
    queue.push(reaction);
    affected?.push(element);
  });
}

export function dropReactions(element: Element): void {
  waiting.get(element)?.splice(0);
}

/** Runs the steps of one DOM call, and then the reactions to all of them, element by element. Null leaves them waiting. */
export function reacting<T>(steps: () => T, run: Run | null = runListener): T {
  if (affected || !customization.notify) return steps();
  const elements: Element[] = [];
  affected = elements;
  try {
    return steps();
  } finally {
    affected = undefined;
    for (const queue of elements.map((element) => waiting.get(element) ?? [])) {
      while (run && queue.length > 0) run(queue.shift() as () => unknown);
    }
  }
}

/** For steps in the middle of a DOM call that may run the page's code, whose own calls react by themselves. */
export function apart(steps: () => void): void {
  const outer = affected;
  affected = undefined;
  try {
    steps();
  } finally {
    affected = outer;
  }
}
