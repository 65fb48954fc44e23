// The `on…` properties and attributes of elements and documents.
import { defineEventHandler } from '../../common/event_target.ts';
import type { Element } from './element.ts';

const types = `click dblclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave wheel
  pointerdown pointerup pointermove keydown keypress keyup beforeinput input change submit reset focus blur scroll
  resize load error toggle transitionrun transitionstart transitionend transitioncancel animationstart animationend
  fullscreenchange readystatechange visibilitychange`.split(/\s+/);

/** Each is made on first use, since most pages use one or two. */
export function defineHandlers(prototype: object): void {
  for (const type of types) {
    const name = `on${type}`;
    Object.defineProperty(prototype, name, {
      configurable: true,
      get: () => null,
      set(handler) {
        defineEventHandler(prototype, type);
        this[name] = handler;
      },
    });
  }
}

/** Turns `onclick="…"` into a handler, compiled when it first runs. Those of `<body onload>` are the window's. */
export function applyHandlerAttribute(element: Element, name: string, code: string | null): void {
  if (!types.includes(name.slice('on'.length))) return;
  const isForWindow = element.localName === 'body' && /^on(load|resize|scroll)$/.test(name);
  function handler(this: unknown, event: unknown): unknown {
    return new Function('event', `with (document) with (this) {${code}\n}`).call(this, event);
  }
  Reflect.set(isForWindow ? globalThis : element, name, code === null ? null : handler);
}
