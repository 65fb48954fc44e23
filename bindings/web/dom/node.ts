// Node and the kinds of node that are not elements or documents: https://dom.spec.whatwg.org/#nodes.
import { EventTarget, parentOf } from '../../common/event_target.ts';
import { customInspect, tagClasses } from '../../common/properties.ts';
import { HTMLCollection, liveList, NodeList, staticList } from './collections.ts';
import type { Document } from './document.ts';
import type { Element } from './element.ts';
import * as tree from './tree.ts';
import { childrenOf, elementsBelow, isElement, nodeTypes } from './tree.ts';

const selectors = () => require('./selectors.ts') as typeof import('./selectors.ts');
export const pageDocument = () => (require('./document.ts') as typeof import('./document.ts')).document;

/** Each kind of node implements this, to copy itself without its children. */
export const shallowCopy: unique symbol = Symbol('shallowCopy');

export type Content = Node | string;
export const asNodes = (items: Content[]): Node[] =>
  items.map((item) => (item instanceof Node ? item : new Text(item)));

function requireChild(parent: Node, child: Node): void {
  if (child?.parentNode !== parent) throw new DOMException('The node is not a child of this node.', 'NotFoundError');
}

export abstract class Node extends EventTarget {
  parentNode: Node | null = null;
  firstChild: Node | null = null;
  lastChild: Node | null = null;
  previousSibling: Node | null = null;
  nextSibling: Node | null = null;

  abstract get nodeType(): number;
  abstract get nodeName(): string;
  abstract [shallowCopy](): Node;

  get nodeValue(): string | null {
    return null;
  }
  set nodeValue(_ignored: string | null) {}
  get parentElement(): Element | null {
    return isElement(this.parentNode) ? this.parentNode : null;
  }
  get childNodes() {
    return liveList(NodeList, () => childrenOf(this));
  }
  get isConnected(): boolean {
    return tree.isDocument(this.getRootNode());
  }
  get ownerDocument(): Document | null {
    const root = this.getRootNode();
    if (!tree.isDocument(root)) return pageDocument();
    return root === (this as Node) ? null : root;
  }
  get textContent(): string {
    const texts = tree.subtree(this).filter((node) => node instanceof Text);
    return texts.map((text) => text.data).join('');
  }
  set textContent(text: string | null) {
    tree.replaceAll(this, text === null || text === undefined || text === '' ? [] : [new Text(text)]);
  }

  getRootNode(): Node {
    let root: Node = this;
    while (root.parentNode) root = root.parentNode;
    return root;
  }
  hasChildNodes(): boolean {
    return this.firstChild !== null;
  }
  contains(other: Node | null): boolean {
    return other ? tree.ancestry(other).includes(this) : false;
  }
  appendChild<T extends Node>(node: T): T {
    return this.insertBefore(node, null);
  }
  insertBefore<T extends Node>(node: T, reference: Node | null): T {
    if (reference) requireChild(this, reference);
    tree.insert(this, [node], reference ?? null);
    return node;
  }
  removeChild(child: Node): Node {
    requireChild(this, child);
    tree.detach(child);
    return child;
  }
  replaceChild(node: Node, child: Node): Node {
    requireChild(this, child);
    tree.replace(child, [node]);
    return child;
  }
  cloneNode(deep = false): Node {
    const copy = this[shallowCopy]();
    if (deep) for (const child of childrenOf(this)) copy.appendChild(child.cloneNode(true));
    return copy;
  }

  before(...items: Content[]): void {
    if (this.parentNode) tree.insert(this.parentNode, asNodes(items), this);
  }
  after(...items: Content[]): void {
    if (this.parentNode) tree.insert(this.parentNode, asNodes(items), this.nextSibling);
  }
  replaceWith(...items: Content[]): void {
    tree.replace(this, asNodes(items));
  }
  remove(): void {
    tree.detach(this);
  }

  [parentOf](_event: { type: string }): EventTarget | null {
    return this.parentNode;
  }
  [Symbol.for('phaseloop.clone')](): never {
    throw new DOMException(`${this.constructor.name} object could not be cloned.`, 'DataCloneError');
  }
  [customInspect](): string {
    return this.nodeName;
  }
}

export abstract class CharacterData extends Node {
  #data: string;

  constructor(data: unknown = '') {
    super();
    this.#data = `${data}`;
  }

  get data(): string {
    return this.#data;
  }
  set data(data: string | null) {
    const oldValue = this.#data;
    this.#data = `${data ?? ''}`;
    tree.announce({ type: 'characterData', target: this, oldValue });
  }
  get nodeValue(): string {
    return this.data;
  }
  set nodeValue(data: string | null) {
    this.data = data;
  }
  get textContent(): string {
    return this.data;
  }
  set textContent(data: string | null) {
    this.data = data;
  }
  get length(): number {
    return this.data.length;
  }
  appendData(data: string): void {
    this.data += data;
  }

  [shallowCopy](): Node {
    return Reflect.construct(this.constructor, [this.data]);
  }
  [customInspect](): string {
    return `${this.nodeName} ${JSON.stringify(this.data)}`;
  }
}

export class Text extends CharacterData {
  get nodeType(): number {
    return nodeTypes.TEXT_NODE;
  }
  get nodeName(): string {
    return '#text';
  }
}

export class Comment extends CharacterData {
  get nodeType(): number {
    return nodeTypes.COMMENT_NODE;
  }
  get nodeName(): string {
    return '#comment';
  }
}

/** What elements, documents and fragments share. */
export abstract class ParentNode extends Node {
  get children() {
    return liveList(HTMLCollection, () => childrenOf(this).filter(isElement));
  }
  get childElementCount(): number {
    return this.children.length;
  }
  get firstElementChild(): Element | null {
    return childrenOf(this).find(isElement) ?? null;
  }
  get lastElementChild(): Element | null {
    return childrenOf(this).findLast(isElement) ?? null;
  }

  append(...items: Content[]): void {
    tree.insert(this, asNodes(items), null);
  }
  prepend(...items: Content[]): void {
    tree.insert(this, asNodes(items), this.firstChild);
  }
  replaceChildren(...items: Content[]): void {
    tree.replaceAll(this, asNodes(items));
  }

  querySelector(selector: string): Element | null {
    return selectors().selectFirst(this, `${selector}`);
  }
  querySelectorAll(selector: string): NodeList<Element> {
    return staticList(selectors().selectAll(this, `${selector}`));
  }
  getElementsByTagName(name: string) {
    const isNamed = (element: Element) => name === '*' || element.localName === name.toLowerCase();
    return liveList(HTMLCollection, () => elementsBelow(this).filter(isNamed));
  }
  getElementsByClassName(names: string) {
    const wanted = names.trim().split(/\s+/);
    const hasAll = (element: Element) => wanted.every((name) => element.classList.contains(name));
    return liveList(HTMLCollection, () => elementsBelow(this).filter(hasAll));
  }
}

export class DocumentFragment extends ParentNode {
  get nodeType(): number {
    return nodeTypes.DOCUMENT_FRAGMENT_NODE;
  }
  get nodeName(): string {
    return '#document-fragment';
  }
  [shallowCopy](): Node {
    return new DocumentFragment();
  }
}

Object.assign(Node, nodeTypes);
tagClasses(Node, CharacterData, Text, Comment, DocumentFragment);
