// The `on…` attributes of elements.
import type { Element } from './element.ts';

/** Turns `onclick="…"` into a handler, compiled when it first runs. Those of `<body onload>` are the window's. */
export function applyHandlerAttribute(element: Element, name: string, code: string | null): void {
  if (!(name in element)) return;
  const isForWindow = element.localName === 'body' && /^on(load|resize|scroll)$/.test(name);
  function handler(this: unknown, event: unknown): unknown {
    return new Function('event', `with (document) with (this) {${code}\n}`).call(this, event);
  }
  Reflect.set(isForWindow ? globalThis : element, name, code === null ? null : handler);
}
