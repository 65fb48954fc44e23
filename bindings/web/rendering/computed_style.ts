// getComputedStyle. Values stay as they were written, but for sizes and for times, which frameworks read.
import { CSSStyleDeclaration } from '../dom/attribute_views.ts';
import { createElement } from '../dom/creation.ts';
import { inertDocument } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { timingsOf } from './effect_timing.ts';
import { boxOf } from './layout.ts';
import { isShown, styleOf } from './styles.ts';

function defaultDisplay(element: Element): string {
  if (!isShown(element)) return 'none';
  if (/^(button|input|select|textarea)$/.test(element.localName)) return 'inline-block';
  return /-|^(a|b|code|em|i|img|label|span|strong|svg)$/.test(element.localName) ? 'inline' : 'block';
}

export function getComputedStyle(element: Element): CSSStyleDeclaration {
  const { width, height } = boxOf(element);
  const style = styleOf(element);
  const values = new Map([
    ...Object.entries({ display: defaultDisplay(element), opacity: '1', visibility: 'visible', transform: 'none' }),
    ...style,
    ...Object.entries({ width: `${width}px`, height: `${height}px` }),
  ]);
  for (const kind of ['transition', 'animation'] as const) {
    const timings = timingsOf(style, kind);
    values.set(
      kind === 'transition' ? 'transition-property' : 'animation-name',
      timings.map(({ name }) => name).join(', '),
    );
    for (const part of ['duration', 'delay'] as const) {
      values.set(`${kind}-${part}`, timings.map((timing) => `${timing[part] / 1000}s`).join(', '));
    }
  }
  const holder = createElement(inertDocument(), 'div');
  holder.setAttribute('style', Array.from(values, ([name, value]) => `${name}: ${value};`).join(' '));
  return new CSSStyleDeclaration(holder);
}
