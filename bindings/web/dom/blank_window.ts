// The window of a blank iframe. It has its own document, listeners and timers, on the page's loop and in its realm.
import { defineEventHandler, EventTarget } from '../../common/event_target.ts';
import { unsupported } from '../../common/unsupported.ts';
import { scope, Window } from '../global_scope.ts';
import { postToWindow } from '../window_messages.ts';
import { Document } from './document.ts';
import type { Element } from './element.ts';
import { createElement } from './html_elements.ts';

export interface BlankWindow {
  window: EventTarget;
  document: Document;
  /** Cancels all that it has scheduled. */
  close(): void;
}

const cancellers = {
  setTimeout: 'clearTimeout',
  setInterval: 'clearInterval',
  requestAnimationFrame: 'cancelAnimationFrame',
  requestIdleCallback: 'cancelIdleCallback',
};

const callGlobal = (name: string, ...args: unknown[]) => Reflect.get(globalThis, name)(...args);

export function openBlankWindow(frameElement: Element): BlankWindow {
  const src = frameElement.getAttribute('src') || 'about:blank';
  if (src !== 'about:blank' || frameElement.hasAttribute('srcdoc')) throw unsupported('An iframe that is not blank');

  const own = new Window();
  // Whatever it lacks, such as Promise or console, is the page's.
  const holderOf = (key: PropertyKey) => (Object.hasOwn(own, key) || key in EventTarget.prototype ? own : globalThis);
  const window = new Proxy(own, { get: (_, key, self) => Reflect.get(holderOf(key), key, self) });
  const document = new Document(window);
  document.documentElement?.append(createElement('body'));
  const postMessage = postToWindow.bind(null, window);
  Object.assign(own, { window, self: window, parent: scope, top: scope, document, frameElement, postMessage });
  for (const type of ['message', 'load']) defineEventHandler(own, type);

  let undoings: (() => void)[] | undefined = [];
  for (const [name, canceller] of Object.entries(cancellers)) {
    Reflect.set(own, name, (...args: unknown[]) => {
      if (!undoings) return 0;
      const id = callGlobal(name, ...args);
      undoings.push(() => callGlobal(canceller, id));
      return id;
    });
  }

  function close(): void {
    for (const undo of undoings ?? []) undo();
    undoings = undefined;
  }
  return { window, document, close };
}
