// Element and HTMLElement: https://dom.spec.whatwg.org/#interface-element.

import { fire, listenersChanged } from '../../common/event_target.ts';
import { noteGap } from '../../common/notices.ts';
import { customInspect, tagClasses } from '../../common/properties.ts';
import { noteListener } from '../missed_events.ts';
import { CSSStyleDeclaration, DOMTokenList, datasetOf } from './attribute_views.ts';
import { applyHandlerAttribute } from './handlers.ts';
import { type Node, ParentNode, shallowCopy, Text } from './node.ts';
import * as tree from './tree.ts';
import { attributeChanged, connected, disconnected, isElement } from './tree.ts';

const selectors = () => require('./selectors.ts') as typeof import('./selectors.ts');
const elements = () => require('./html_elements.ts') as typeof import('./html_elements.ts');
const markup = () => require('./markup.ts') as typeof import('./markup.ts');
const layout = () => require('../rendering/layout.ts') as typeof import('../rendering/layout.ts');
const viewport = () => require('../rendering/viewport.ts') as typeof import('../rendering/viewport.ts');
const animations = () => require('../rendering/animations.ts') as typeof import('../rendering/animations.ts');
const activation = () => require('./activation.ts') as typeof import('./activation.ts');

function elementFrom(node: Node, direction: 'previousSibling' | 'nextSibling'): Element | null {
  let sibling = node[direction];
  while (sibling && !isElement(sibling)) sibling = sibling[direction];
  return sibling;
}

function insertAdjacent(element: Element, where: string, nodes: Node[]): void {
  const methods = { beforebegin: 'before', afterbegin: 'prepend', beforeend: 'append', afterend: 'after' } as const;
  const method = methods[where.toLowerCase() as keyof typeof methods];
  if (!method) throw new DOMException(`'${where}' is not a position.`, 'SyntaxError');
  element[method](...nodes);
}

function isForeign(element: Element | null): boolean {
  return element !== null && (/^(svg|math)$/.test(element.localName) || isForeign(element.parentElement));
}

/** An element with an id is a global of that name, unless something else is. */
function exposeById(element: Element): void {
  const { id, ownerDocument } = element;
  if (id === '' || id in globalThis || ownerDocument?.defaultView !== (globalThis as object)) return;
  Object.defineProperty(Object.getPrototypeOf(globalThis), id, {
    configurable: true,
    get: () => ownerDocument.getElementById(id) ?? undefined,
    set: (value) =>
      Object.defineProperty(globalThis, id, { value, writable: true, enumerable: true, configurable: true }),
  });
}

export class Element extends ParentNode {
  readonly localName: string;
  readonly #attributes = new Map<string, string>();
  #classList: DOMTokenList | undefined;
  declare id: string;
  declare className: string;

  constructor(localName: string) {
    super();
    this.localName = localName;
  }

  get nodeType(): number {
    return tree.nodeTypes.ELEMENT_NODE;
  }
  get namespaceURI(): string {
    // An element does not keep its namespace.
    if (isForeign(this)) noteGap('unsupported', 'the namespace of SVG and MathML elements');
    return 'http://www.w3.org/1999/xhtml';
  }
  get nodeName(): string {
    return this.localName.toUpperCase();
  }
  get tagName(): string {
    return this.nodeName;
  }
  get previousElementSibling(): Element | null {
    return elementFrom(this, 'previousSibling');
  }
  get nextElementSibling(): Element | null {
    return elementFrom(this, 'nextSibling');
  }

  #setAttribute(name: string, value: string | null): void {
    const attributeName = `${name}`.toLowerCase();
    const oldValue = this.getAttribute(attributeName);
    if (value !== null) this.#attributes.set(attributeName, value);
    else if (!this.#attributes.delete(attributeName)) return;
    tree.announce({ type: 'attributes', target: this, attributeName, oldValue });
    this[attributeChanged](attributeName, oldValue);
  }
  get attributes(): { name: string; value: string }[] {
    return Array.from(this.#attributes, ([name, value]) => ({ name, value }));
  }
  get classList(): DOMTokenList {
    this.#classList ??= new DOMTokenList(this);
    return this.#classList;
  }
  set classList(text: string) {
    this.className = text;
  }
  getAttributeNames(): string[] {
    return [...this.#attributes.keys()];
  }
  getAttribute(name: string): string | null {
    return this.#attributes.get(`${name}`.toLowerCase()) ?? null;
  }
  hasAttribute(name: string): boolean {
    return this.getAttribute(name) !== null;
  }
  setAttribute(name: string, value: unknown): void {
    this.#setAttribute(name, `${value}`);
  }
  removeAttribute(name: string): void {
    this.#setAttribute(name, null);
  }
  toggleAttribute(name: string, force = !this.hasAttribute(name)): boolean {
    if (Boolean(force) !== this.hasAttribute(name)) this.#setAttribute(name, force ? '' : null);
    return Boolean(force);
  }

  matches(selector: string): boolean {
    return selectors().compile(selector, this)(this);
  }
  closest(selector: string): Element | null {
    return tree.ancestry(this).filter(isElement).find(selectors().compile(selector, this)) ?? null;
  }

  get innerHTML(): string {
    return tree.childrenOf(this).map(markup().serialize).join('');
  }
  set innerHTML(html: string | null) {
    markup().setMarkup(this, `${html ?? ''}`);
  }
  get outerHTML(): string {
    return markup().serialize(this);
  }
  set outerHTML(html: string) {
    tree.replace(this, markup().parseFragment(`${html}`));
  }
  insertAdjacentHTML(where: string, html: string): void {
    insertAdjacent(this, where, markup().parseFragment(`${html}`));
  }
  insertAdjacentText(where: string, text: string): void {
    insertAdjacent(this, where, [new Text(text)]);
  }
  insertAdjacentElement(where: string, element: Element): Element {
    insertAdjacent(this, where, [element]);
    return element;
  }

  getBoundingClientRect() {
    return layout().clientRect(this);
  }
  get scrollTop(): number {
    return layout().scrollOffset(this);
  }
  set scrollTop(top: number) {
    viewport().scrollElement(this, top);
  }
  scrollTo(x: number | { top?: number }, y?: number): void {
    this.scrollTop = viewport().topFrom(x, y) ?? this.scrollTop;
  }
  scrollBy(x: number | { top?: number }, y?: number): void {
    this.scrollTop += viewport().topFrom(x, y) ?? 0;
  }
  scrollIntoView(options?: object): void {
    viewport().scrollBy({ ...options, top: this.getBoundingClientRect().top });
  }
  requestFullscreen(): Promise<void> {
    return viewport().setFullscreen(this);
  }
  animate(_keyframes: unknown, timing?: number | object) {
    return new (animations().Animation)(timing);
  }

  [listenersChanged](type: string): void {
    noteListener(type, this.localName);
  }
  [connected](): void {
    exposeById(this);
    if (this.#attributes.has('autofocus')) noteGap('ignored', 'autofocus', 'Call focus in a script.');
    if (this.#attributes.get('http-equiv')?.toLowerCase() === 'refresh') noteGap('ignored', 'a refresh of the page');
  }
  [disconnected](): void {}
  [attributeChanged](name: string, _oldValue: string | null): void {
    if (name === 'id' && this.isConnected) exposeById(this);
    if (name.startsWith('on')) applyHandlerAttribute(this, name, this.getAttribute(name));
  }
  [shallowCopy](): Node {
    const copy: Element = elements().createElement(this.localName);
    for (const [name, value] of this.#attributes) copy.setAttribute(name, value);
    return copy;
  }
  [customInspect](): string {
    return markup().startTag(this);
  }
}

export class HTMLElement extends Element {
  #style: CSSStyleDeclaration | undefined;
  #clicking = false;
  declare hidden: boolean;
  declare disabled: boolean;

  get style(): CSSStyleDeclaration {
    this.#style ??= new CSSStyleDeclaration(this);
    return this.#style;
  }
  set style(text: string) {
    this.style.cssText = text;
  }
  get dataset() {
    return datasetOf(this);
  }
  get contentEditable(): string {
    const value = this.getAttribute('contenteditable')?.toLowerCase();
    return value === '' ? 'true' : (value?.match(/^(true|false|plaintext-only)$/)?.[0] ?? 'inherit');
  }
  set contentEditable(value: unknown) {
    if (value === 'inherit') this.removeAttribute('contenteditable');
    else this.setAttribute('contenteditable', value);
  }
  get innerText(): string {
    return this.textContent;
  }
  set innerText(text: string) {
    this.textContent = text;
  }

  click(): void {
    if (this.#clicking) return;
    this.#clicking = true;
    try {
      activation().click(this, false);
    } finally {
      this.#clicking = false;
    }
  }
  focus(): void {
    activation().moveFocus(this, fire);
  }
  blur(): void {
    if (this.ownerDocument?.activeElement === this) activation().moveFocus(null, fire);
  }
}

/** Defines properties that stand for attributes: text ones, and flags that are set by being there. */
export function reflect(prototype: object, texts: string[], flags: string[] = []): void {
  for (const property of [...texts, ...flags]) {
    const name = property === 'className' ? 'class' : property;
    const isFlag = flags.includes(property);
    Object.defineProperty(prototype, property, {
      configurable: true,
      get(this: Element) {
        return isFlag ? this.hasAttribute(name) : (this.getAttribute(name) ?? '');
      },
      set(this: Element, value: unknown) {
        if (isFlag) this.toggleAttribute(name, Boolean(value));
        else this.setAttribute(name, value);
      },
    });
  }
}

const measures = {
  offsetWidth: 'width',
  clientWidth: 'width',
  scrollWidth: 'width',
  offsetHeight: 'height',
  clientHeight: 'height',
  scrollHeight: 'contentHeight',
  offsetTop: 'top',
  offsetLeft: 'left',
} as const;
for (const [property, measure] of Object.entries(measures)) {
  Object.defineProperty(Element.prototype, property, {
    configurable: true,
    get(this: Element) {
      return Math.round(layout().boxOf(this)[measure]);
    },
  });
}

reflect(Element.prototype, ['id', 'className']);
reflect(HTMLElement.prototype, ['title', 'lang', 'dir', 'name', 'type', 'href', 'src'], ['hidden', 'disabled']);
tagClasses(Element, HTMLElement);
