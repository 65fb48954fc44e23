// The `on…` attributes of elements.
import type { Element } from './element.ts';
import { documentOf } from './tree.ts';

/** Turns `onclick="…"` into a handler, compiled when it first runs. Those of `<body onload>` are the window's. */
export function applyHandlerAttribute(element: Element, name: string, code: string | null): void {
  if (!(name in element)) return;
  const isForWindow = element.localName === 'body' && /^on(load|resize|scroll)$/.test(name);
  const view = documentOf(element).defaultView ?? {};
  function handler(this: unknown, event: unknown): unknown {
    const body = `with (arguments[1]) with (document) with (this) {${code}\n}`;
    return new Function('event', body).call(this, event, view === globalThis ? {} : view);
  }
  Reflect.set(isForWindow ? view : element, name, code === null ? null : handler);
}
