// Selectors. A lone name, id or class is matched here, so that most scripts never load the selector engine.
import type { Options } from 'css-select';
import { noteNothingFound } from './document.ts';
import { attributeValues, type Element } from './element.ts';
import type { Node } from './node.ts';
import { childrenOf, deepAncestry, elementsBelow, isElement } from './tree.ts';
import { attention } from './tree_scope.ts';

const focus = () => require('./focus.ts') as typeof import('./focus.ts');

type Test = (element: Element) => boolean;

/** The engine asks in lower case, also for an attribute of SVG such as `viewBox`. */
function attributeNamed(element: Element, name: string): string | undefined {
  const values = element[attributeValues];
  return values.get(name) ?? [...values].find(([other]) => other.toLowerCase() === name)?.[1];
}

const adapter: Options<Node, Element>['adapter'] = {
  isTag: isElement,
  getAttributeValue: attributeNamed,
  hasAttrib: (element, name) => attributeNamed(element, name) !== undefined,
  getName: (element) => element.localName.toLowerCase(),
  getText: (node) => node.textContent,
  getParent: (element) => element.parentNode,
  getChildren: childrenOf,
  getSiblings: (node) => (node.parentNode ? childrenOf(node.parentNode) : [node]),
  removeSubsets: (nodes) => nodes,
};

const isAround = (element: Element, inner: Element | null) => inner !== null && deepAncestry(inner).includes(element);

const pseudos: Record<string, Test> = {
  focus: (element) => focus().hasFocusWithin(element, true),
  'focus-visible': (element) => focus().hasFocusWithin(element, true) && /^(input|textarea)$/.test(element.localName),
  'focus-within': (element) => focus().hasFocusWithin(element),
  hover: (element) => isAround(element, attention.hovered),
  active: (element) => isAround(element, attention.pressed),
  modal: (element) => attention.modals.includes(element),
  checked: (element) => Reflect.get(element, element.localName === 'option' ? 'selected' : 'checked') === true,
  defined: (element) => (require('./custom_elements.ts') as typeof import('./custom_elements.ts')).isDefined(element),
};

export function compile(selector: string, scope: Node): Test {
  const [, sigil, name] = /^([#.]?)([a-z][\w-]*)$/i.exec(selector) ?? [];
  if (sigil === '#') return (element) => element.getAttribute('id') === name;
  if (sigil === '.') return (element) => element.classList.contains(name);
  if (sigil === '') return (element) => element.localName.toLowerCase() === name.toLowerCase();
  const engine = require('css-select') as typeof import('css-select');
  try {
    if (selector.trim() === '') throw new SyntaxError('empty');
    return engine.compile(
      selector,
      { adapter, pseudos, relativeSelector: false, cacheResults: false },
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
