// The elements on screen, for the playground to draw: `PageElement` of app/viewer/trace_format.ts.
import type { Document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { HTMLInputElement } from '../dom/html_elements.ts';
import { Text } from '../dom/node.ts';
import { childrenOf, isElement } from '../dom/tree.ts';
import { isShown } from './layout.ts';

const MOST_ELEMENTS = 200;
const LONGEST_TEXT = 80;

interface Outline {
  tag: string;
  selector: string;
  text: string;
  children: Outline[];
}

/** Its own text, without that of the elements in it. */
export function textOf(element: Element): string {
  const texts = childrenOf(element).filter((child) => child instanceof Text);
  const text = element instanceof HTMLInputElement ? element.value : texts.map(({ data }) => data).join('');
  return text.replace(/\s+/g, ' ').trim();
}

export function outlineOf({ body }: Document): Outline[] {
  const ids = new Set<string>();
  let room = MOST_ELEMENTS;
  const within = (parent: Element, path: string): Outline[] =>
    childrenOf(parent)
      .filter(isElement)
      .flatMap((element, index) => {
        if (!isShown(element) || room-- <= 0) return [];
        const { id, localName: tag } = element;
        const isNamed = /^[a-z_][\w-]*$/i.test(id) && !ids.has(id);
        const selector = isNamed ? `#${id}` : `${path} > ${/^[\w-]+$/.test(tag) ? tag : ''}:nth-child(${index + 1})`;
        ids.add(id);
        return { tag, selector, text: textOf(element).slice(0, LONGEST_TEXT), children: within(element, selector) };
      });
  return body ? within(body, 'body') : [];
}
