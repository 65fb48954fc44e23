// Node: https://dom.spec.whatwg.org/#interface-node.
import type { Event } from '../../common/event.ts';
import { EventTarget, parentOf } from '../../common/event_target.ts';
import { customInspect, tagClasses } from '../../common/properties.ts';
import { liveList, NodeList } from './collections.ts';
import type { Document } from './document.ts';
import type { Element } from './element.ts';
import { reacting } from './reactions.ts';
import * as tree from './tree.ts';
import { childrenOf, isElement, links, nodeTypes } from './tree.ts';

const texts = () => require('./character_data.ts') as typeof import('./character_data.ts');
const shadow = () => require('./shadow.ts') as typeof import('./shadow.ts');
const markup = () => require('./markup.ts') as typeof import('./markup.ts');

/** Each kind of node implements this, to copy itself into a document without its children. */
export const shallowCopy: unique symbol = Symbol('shallowCopy');
/** Where a node's markup goes: into itself, or for a template into its content. */
export const container: unique symbol = Symbol('container');

export type Content = Node | string;
export const asNodes = (items: Content[]): Node[] =>
  items.map((item) => (item instanceof Node ? item : new (texts().Text)(item)));

export function inDocument<T extends Node>(node: T, document: Document): T {
  node[links].document = document;
  return node;
}

export function copyOf(node: Node, document: Document, deep: boolean): Node {
  const copy = node[shallowCopy](document);
  const into = copy[container];
  const children = deep ? childrenOf(node[container]) : [];
  tree.insert(
    into,
    children.map((child) => copyOf(child, tree.documentOf(into), true)),
    null,
  );
  return copy;
}

function requireChild(parent: Node, child: Node): void {
  if (child?.[links]?.parent !== parent) {
    throw new DOMException('The node is not a child of this node.', 'NotFoundError');
  }
}

function elementFrom(node: Node, direction: 'previous' | 'next'): Element | null {
  let sibling = node[links][direction];
  while (sibling && !isElement(sibling)) sibling = sibling[links][direction];
  return sibling;
}

const positions = { DISCONNECTED: 1 + 2 + 32, PRECEDING: 2, FOLLOWING: 4, CONTAINS: 8 + 2, CONTAINED: 16 + 4 };

export abstract class Node extends EventTarget {
  readonly [links]: tree.Links = {
    parent: null,
    first: null,
    last: null,
    previous: null,
    next: null,
    document: null,
    isConnected: false,
    shadow: null,
    host: null,
  };
  #childNodes: NodeList<Node> | undefined;

  abstract get nodeType(): number;
  abstract get nodeName(): string;
  abstract [shallowCopy](document: Document): Node;

  get [container](): Node {
    return this;
  }
  get parentNode(): Node | null {
    return this[links].parent;
  }
  get firstChild(): Node | null {
    return this[links].first;
  }
  get lastChild(): Node | null {
    return this[links].last;
  }
  get previousSibling(): Node | null {
    return this[links].previous;
  }
  get nextSibling(): Node | null {
    return this[links].next;
  }
  get nodeValue(): string | null {
    return null;
  }
  set nodeValue(_ignored: string | null) {}
  get parentElement(): Element | null {
    const { parent } = this[links];
    return isElement(parent) ? parent : null;
  }
  get childNodes(): NodeList<Node> {
    this.#childNodes ??= liveList(NodeList<Node>, () => childrenOf(this));
    return this.#childNodes;
  }
  get isConnected(): boolean {
    return this[links].isConnected;
  }
  get ownerDocument(): Document | null {
    return tree.isDocument(this) ? null : tree.documentOf(this);
  }
  get baseURI(): string {
    return tree.documentOf(this).URL;
  }
  get textContent(): string {
    const isText = (node: Node) => node.nodeType === nodeTypes.TEXT_NODE;
    return tree.subtree(this).reduce((text, node) => (isText(node) ? text + node.nodeValue : text), '');
  }
  set textContent(text: string | null) {
    tree.replaceAll(this, text === null || text === undefined || text === '' ? [] : asNodes([`${text}`]));
  }

  getRootNode(options?: { composed?: boolean }): Node {
    return options?.composed ? (tree.deepAncestry(this).at(-1) as Node) : tree.rootOf(this);
  }
  hasChildNodes(): boolean {
    return this[links].first !== null;
  }
  contains(other: Node | null): boolean {
    return other ? tree.ancestry(other).includes(this) : false;
  }
  compareDocumentPosition(other: Node): number {
    if (other === this) return 0;
    if (tree.rootOf(other) !== tree.rootOf(this)) return positions.DISCONNECTED;
    if (other.contains(this)) return positions.CONTAINS;
    if (this.contains(other)) return positions.CONTAINED;
    const all = tree.subtree(tree.rootOf(this));
    return all.indexOf(other) < all.indexOf(this) ? positions.PRECEDING : positions.FOLLOWING;
  }
  isSameNode(other: Node | null): boolean {
    return this === other;
  }
  isEqualNode(other: Node | null): boolean {
    return other?.nodeType === this.nodeType && markup().serialize(this) === markup().serialize(other);
  }
  appendChild<T extends Node>(node: T): T {
    tree.insert(this, [node], null);
    return node;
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
    return reacting(() => copyOf(this, tree.documentOf(this), deep));
  }
  normalize(): void {
    texts().mergeTexts(this);
  }

  [parentOf](_event: Event): EventTarget | null {
    const { parent } = this[links];
    return (parent?.[links].shadow && shadow().slotOf(this)) || parent;
  }
  [Symbol.for('phaseloop.clone')](): never {
    throw new DOMException(`${this.constructor.name} object could not be cloned.`, 'DataCloneError');
  }
  [customInspect](): string {
    return this.nodeName;
  }
}

/** What elements and character data share. */
export abstract class ChildNode extends Node {
  get previousElementSibling(): Element | null {
    return elementFrom(this, 'previous');
  }
  get nextElementSibling(): Element | null {
    return elementFrom(this, 'next');
  }
  get assignedSlot(): Element | null {
    return this[links].parent?.[links].shadow?.mode === 'open' ? shadow().slotOf(this) : null;
  }

  before(...items: Content[]): void {
    const { parent } = this[links];
    if (parent) tree.insert(parent, asNodes(items), this);
  }
  after(...items: Content[]): void {
    const { parent, next } = this[links];
    if (parent) tree.insert(parent, asNodes(items), next);
  }
  replaceWith(...items: Content[]): void {
    tree.replace(this, asNodes(items));
  }
  remove(): void {
    tree.detach(this);
  }
}

/** Gives `type` the members of each class in `mixins`, as its own. */
export function include(type: { prototype: object }, ...mixins: { prototype: object }[]): void {
  for (const mixin of mixins) {
    const { constructor: _, ...members } = Object.getOwnPropertyDescriptors(mixin.prototype);
    Object.defineProperties(type.prototype, members);
  }
}

Object.assign(Node, nodeTypes);
tagClasses(Node);
