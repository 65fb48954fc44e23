// Selectors. A lone name, id or class is matched here, so that most scripts never load the selector engine.
import type { Options } from 'css-select';
import { noteNothingFound } from './document.ts';
import type { Element } from './element.ts';
import type { Node } from './node.ts';
import { childrenOf, elementsBelow, isElement } from './tree.ts';

type Test = (element: Element) => boolean;

const adapter: Options<Node, Element>['adapter'] = {
  isTag: isElement,
  getAttributeValue: (element, name) => element.getAttribute(name) ?? undefined,
  hasAttrib: (element, name) => element.hasAttribute(name),
  getName: (element) => element.localName,
  getText: (node) => node.textContent,
  getParent: (element) => element.parentNode,
  getChildren: childrenOf,
  getSiblings: (node) => (node.parentNode ? childrenOf(node.parentNode) : [node]),
  removeSubsets: (nodes) => nodes,
};

const pseudos: Record<string, Test> = {
  focus: (element) => element.ownerDocument?.activeElement === element,
  checked: (element) => Reflect.get(element, 'checked') === true,
};

export function compile(selector: string, scope: Node): Test {
  const [, sigil, name] = /^([#.]?)([a-z][\w-]*)$/i.exec(selector) ?? [];
  if (sigil === '#') return (element) => element.id === name;
  if (sigil === '.') return (element) => element.classList.contains(name);
  if (sigil === '') return (element) => element.localName === name.toLowerCase();
  const engine = require('css-select') as typeof import('css-select');
  try {
    if (selector.trim() === '') throw new SyntaxError('empty');
    return engine.compile(
      selector,
      { adapter, pseudos, relativeSelector: false },
      isElement(scope) ? scope : undefined,
    );
  } catch {
    throw new DOMException(`'${selector}' is not a valid selector.`, 'SyntaxError');
  }
}

export function selectAll(root: Node, selector: string): Element[] {
  const found = elementsBelow(root).filter(compile(selector, root));
  if (found.length === 0) noteNothingFound(root, selector);
  return found;
}

export function selectFirst(root: Node, selector: string): Element | null {
  return elementsBelow(root).find(compile(selector, root)) ?? noteNothingFound(root, selector);
}
