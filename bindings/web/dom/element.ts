// Element: https://dom.spec.whatwg.org/#interface-element.

import { listenersChanged } from '../../common/event_target.ts';
import { customInspect, tagClasses } from '../../common/properties.ts';
import { noteListener } from '../missed_events.ts';
import { DOMTokenList } from './attribute_views.ts';
import type { Attr } from './attributes.ts';
import type { Document } from './document.ts';
import { applyHandlerAttribute } from './handlers.ts';
import { asNodes, ChildNode, container, include, type Node, shallowCopy } from './node.ts';
import { ParentNode } from './parent_node.ts';
import { apart, customization, reacting } from './reactions.ts';
import type { ShadowRoot, ShadowRootInit } from './shadow.ts';
import * as tree from './tree.ts';
import { attributeChanged, childrenChanged, connected, disconnected, isElement, links } from './tree.ts';

const selectors = () => require('./selectors.ts') as typeof import('./selectors.ts');
const creation = () => require('./creation.ts') as typeof import('./creation.ts');
const markup = () => require('./markup.ts') as typeof import('./markup.ts');
const attrs = () => require('./attributes.ts') as typeof import('./attributes.ts');
const shadow = () => require('./shadow.ts') as typeof import('./shadow.ts');
const layout = () => require('../rendering/layout.ts') as typeof import('../rendering/layout.ts');
const styles = () => require('../rendering/styles.ts') as typeof import('../rendering/styles.ts');
const viewport = () => require('../rendering/viewport.ts') as typeof import('../rendering/viewport.ts');
const animations = () => require('../rendering/animations.ts') as typeof import('../rendering/animations.ts');

export const HTML = 'http://www.w3.org/1999/xhtml';

/** What the constructor of an element takes. A page cannot make one. */
export class ElementName {
  readonly local: string;
  readonly namespace: string | null;

  constructor(local: string, namespace: string | null = HTML) {
    this.local = local;
    this.namespace = namespace;
  }
}

/** An element's attributes by their whole names, such as `xlink:href`. */
export const attributeValues: unique symbol = Symbol('attributeValues');

/** The scripts and links that came from markup. A page's parser runs its scripts itself, and a fragment's never run. */
export const parserMade = new WeakMap<Element, 'page' | 'fragment'>();

function insertAdjacent(element: Element, where: string, nodes: (parent: Node) => Node[]): void {
  const { parent, first, next } = element[links];
  const places: Record<string, [parent: Node | null, next: Node | null]> = {
    beforebegin: [parent, element],
    afterbegin: [element, first],
    beforeend: [element, null],
    afterend: [parent, next],
  };
  const place = places[where.toLowerCase()];
  if (!place) throw new DOMException(`'${where}' is not a position.`, 'SyntaxError');
  const [into, before] = place;
  if (into) reacting(() => tree.insert(into, nodes(into), before));
}

/** An element with an id is a global of that name, unless something else is. */
function exposeById(element: Element): void {
  const id = element[attributeValues].get('id');
  const document = tree.documentOf(element);
  if (!id || id in globalThis || document.defaultView !== (globalThis as object)) return;
  if (tree.rootOf(element) !== document) return;
  Object.defineProperty(Object.getPrototypeOf(globalThis), id, {
    configurable: true,
    get: () => document.getElementById(id) ?? undefined,
    set: (value) =>
      Object.defineProperty(globalThis, id, { value, writable: true, enumerable: true, configurable: true }),
  });
}

/** Null removes the attribute. */
export function changeAttribute(element: Element, attributeName: string, value: string | null): void {
  const values = element[attributeValues];
  const oldValue = values.get(attributeName) ?? null;
  if (value !== null) values.set(attributeName, value);
  else if (!values.delete(attributeName)) return;
  tree.announce({ type: 'attributes', target: element, attributeName, oldValue });
  reacting(() => {
    customization.notify?.(element, 'attributeChangedCallback', attributeName, oldValue, value, null);
    apart(() => element[attributeChanged](attributeName, oldValue));
  });
}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: `include` adds these members
export class Element extends ParentNode {
  readonly #name: ElementName;
  readonly [attributeValues] = new Map<string, string>();
  #classList: DOMTokenList | undefined;
  declare id: string;

  constructor(name: ElementName) {
    super();
    if (!(name instanceof ElementName)) throw new TypeError('Illegal constructor');
    this.#name = name;
  }

  get nodeType(): number {
    return tree.nodeTypes.ELEMENT_NODE;
  }
  get localName(): string {
    return this.#name.local;
  }
  get namespaceURI(): string | null {
    return this.#name.namespace;
  }
  get prefix(): null {
    return null;
  }
  get nodeName(): string {
    const { local, namespace } = this.#name;
    return namespace === HTML ? local.toUpperCase() : local;
  }
  get tagName(): string {
    return this.nodeName;
  }

  #attributeName(name: string): string {
    return this.#name.namespace === HTML ? `${name}`.toLowerCase() : `${name}`;
  }
  get attributes() {
    return attrs().attributesOf(this);
  }
  get classList(): DOMTokenList {
    this.#classList ??= new DOMTokenList(this);
    return this.#classList;
  }
  set classList(text: string) {
    changeAttribute(this, 'class', `${text}`);
  }
  getAttributeNames(): string[] {
    return [...this[attributeValues].keys()];
  }
  hasAttributes(): boolean {
    return this[attributeValues].size > 0;
  }
  getAttribute(name: string): string | null {
    return this[attributeValues].get(this.#attributeName(name)) ?? null;
  }
  hasAttribute(name: string): boolean {
    return this[attributeValues].has(this.#attributeName(name));
  }
  setAttribute(name: string, value: unknown): void {
    changeAttribute(this, this.#attributeName(name), `${value}`);
  }
  removeAttribute(name: string): void {
    changeAttribute(this, this.#attributeName(name), null);
  }
  toggleAttribute(name: string, force = !this.hasAttribute(name)): boolean {
    if (Boolean(force) !== this.hasAttribute(name)) changeAttribute(this, this.#attributeName(name), force ? '' : null);
    return Boolean(force);
  }
  getAttributeNS(namespace: string | null, name: string): string | null {
    return this[attributeValues].get(attrs().wholeName(namespace, name)) ?? null;
  }
  hasAttributeNS(namespace: string | null, name: string): boolean {
    return this.getAttributeNS(namespace, name) !== null;
  }
  setAttributeNS(namespace: string | null, name: string, value: unknown): void {
    changeAttribute(this, attrs().wholeName(namespace, name), `${value}`);
  }
  removeAttributeNS(namespace: string | null, name: string): void {
    changeAttribute(this, attrs().wholeName(namespace, name), null);
  }
  getAttributeNode(name: string): Attr | null {
    return this.hasAttribute(name) ? new (attrs().Attr)(this, this.#attributeName(name)) : null;
  }
  removeAttributeNode(attribute: Attr): Attr {
    changeAttribute(this, attribute.name, null);
    return attribute;
  }

  matches(selector: string): boolean {
    return selectors().compile(selector, this)(this);
  }
  closest(selector: string): Element | null {
    return tree.ancestry(this).filter(isElement).find(selectors().compile(selector, this)) ?? null;
  }

  get shadowRoot(): ShadowRoot | null {
    const root = this[links].shadow;
    return root?.mode === 'open' ? root : null;
  }
  attachShadow(init: ShadowRootInit): ShadowRoot {
    return shadow().attachShadow(this, init);
  }

  get innerHTML(): string {
    return markup().serializeChildren(this);
  }
  set innerHTML(html: string | null) {
    markup().setMarkup(this[container], this, html);
  }
  get outerHTML(): string {
    return markup().serialize(this);
  }
  set outerHTML(html: string) {
    const { parent } = this[links];
    if (parent) reacting(() => tree.replace(this, markup().parseFragment(parent, `${html}`)));
  }
  insertAdjacentHTML(where: string, html: string): void {
    insertAdjacent(this, where, (parent) => markup().parseFragment(parent, `${html}`));
  }
  insertAdjacentText(where: string, text: string): void {
    insertAdjacent(this, where, () => asNodes([`${text}`]));
  }
  insertAdjacentElement(where: string, element: Element): Element {
    insertAdjacent(this, where, () => [element]);
    return element;
  }

  getBoundingClientRect() {
    return layout().clientRect(this);
  }
  getClientRects() {
    return layout().hasBox(this) ? [layout().clientRect(this)] : [];
  }
  get currentCSSZoom(): number {
    return 1;
  }
  checkVisibility(): boolean {
    return styles().isRendered(this);
  }
  get scrollTop(): number {
    return layout().scrollOffset(this);
  }
  set scrollTop(top: number) {
    viewport().scrollElement(this, top);
  }
  /** Nothing scrolls sideways. */
  get scrollLeft(): number {
    return 0;
  }
  set scrollLeft(left: number) {
    viewport().scrollSideways(left);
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
    noteListener(type, this.#name.local);
  }
  [connected](): void {
    exposeById(this);
  }
  [disconnected](): void {}
  [childrenChanged](): void {}
  [attributeChanged](name: string, _oldValue: string | null): void {
    if (name === 'id' && this[links].isConnected) exposeById(this);
    if (name.startsWith('on')) applyHandlerAttribute(this, name, this[attributeValues].get(name) ?? null);
  }
  [shallowCopy](document: Document): Node {
    const copy = creation().createElement(document, this.#name.local, this.#name.namespace);
    for (const [name, value] of this[attributeValues]) changeAttribute(copy, name, value);
    return copy;
  }
  [customInspect](): string {
    return markup().startTag(this);
  }
}
export interface Element extends Omit<ChildNode, keyof Node> {}

/**
 * Defines properties that stand for attributes. `names` has spaces between them. After a name, `?` marks a flag that is
 * set by being there, `@` a URL, and `=` what a missing attribute reads as. A number there makes it a number.
 */
export function reflect(type: { prototype: object }, names: string): void {
  for (const [, property, mark, missing] of names.matchAll(/(\w+)([?@=]?)(\S*)/g)) {
    const name = property === 'className' ? 'class' : property.toLowerCase();
    function get(this: Element): unknown {
      const text = this[attributeValues].get(name);
      if (mark === '?') return text !== undefined;
      if (mark === '@' && text !== undefined) return URL.parse(text, this.baseURI)?.href ?? text;
      return /\d/.test(missing) ? Number.parseInt(text ?? missing, 10) : (text ?? missing);
    }
    function set(this: Element, value: unknown): void {
      if (mark !== '?') changeAttribute(this, name, `${value}`);
      else changeAttribute(this, name, value ? '' : null);
    }
    Object.defineProperty(type.prototype, property, { get, set, configurable: true, enumerable: true });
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

include(Element, ChildNode);
reflect(Element, 'id className');
tagClasses(Element);
