// The elements on screen, for the playground to draw: `PageElement` of app/viewer/trace_format.ts.
import { Text } from '../dom/character_data.ts';
import type { Document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { childrenOf, isElement } from '../dom/tree.ts';
import { isShown, shownChildren } from './styles.ts';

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
  const texts = shownChildren(element).filter((child) => child instanceof Text);
  const isControl =
    /^(input|select|textarea)$/.test(element.localName) && !/^(checkbox|radio)$/.test(Reflect.get(element, 'type'));
  const text: string = isControl ? Reflect.get(element, 'value') : texts.map(({ data }) => data).join('');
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
