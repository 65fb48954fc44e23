// The node tree and its mutations: https://dom.spec.whatwg.org/#mutation-algorithms.
import type { Document } from './document.ts';
import type { Element } from './element.ts';
import type { Node } from './node.ts';
import { apart, customization, reacting } from './reactions.ts';
import type { ShadowRoot } from './shadow.ts';

export const nodeTypes = {
  ELEMENT_NODE: 1,
  TEXT_NODE: 3,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_TYPE_NODE: 10,
  DOCUMENT_FRAGMENT_NODE: 11,
};

/** A node's place. Its public properties are accessors of the prototype, which pages look up and replace. */
export const links: unique symbol = Symbol('links');

export interface Links {
  parent: Node | null;
  first: Node | null;
  last: Node | null;
  previous: Node | null;
  next: Node | null;
  /** Null stands for the page's. */
  document: Document | null;
  isConnected: boolean;
  shadow: ShadowRoot | null;
  host: Element | null;
}

/** An element implements these to act when it joins or leaves a page, or when it changes. */
export const connected: unique symbol = Symbol('connected');
export const disconnected: unique symbol = Symbol('disconnected');
export const attributeChanged: unique symbol = Symbol('attributeChanged');
export const childrenChanged: unique symbol = Symbol('childrenChanged');

export interface Change {
  /** 'state' is a change that shows on screen and to no observer, such as the value of an input. */
  type: 'attributes' | 'characterData' | 'childList' | 'state';
  target: Node;
  attributeName?: string;
  oldValue?: string | null;
  addedNodes?: Node[];
  removedNodes?: Node[];
  previousSibling?: Node | null;
  nextSibling?: Node | null;
}

/** Mutation observers and rendering register here, so that the tree need not load them. */
export const watchers: ((change: Change) => void)[] = [];
/** Counts changes, so that what is derived from the tree can be cached. */
export const revision = { count: 0 };
/** The parser runs the job of mutation observers ahead of a script. */
export const observerJob = { isQueued: false };

export function announce(change: Change): void {
  revision.count++;
  for (const watcher of watchers) watcher(change);
}

export const isElement = (node: Node | null): node is Element => node?.nodeType === nodeTypes.ELEMENT_NODE;
export const isDocument = (node: Node): node is Document => node.nodeType === nodeTypes.DOCUMENT_NODE;

export function documentOf(node: Node): Document {
  node[links].document ??= (require('./document.ts') as typeof import('./document.ts')).document;
  return node[links].document;
}

/** In a document without a window, such as a template's, nothing loads or runs. */
export const isInert = (node: Node): boolean => documentOf(node).defaultView === null;

export function childrenOf(parent: Node): Node[] {
  const children = [];
  for (let child = parent[links].first; child; child = child[links].next) children.push(child);
  return children;
}

/** The node and those above it, from the inside out. */
export function ancestry(node: Node): Node[] {
  const nodes = [];
  for (let each: Node | null = node; each; each = each[links].parent) nodes.push(each);
  return nodes;
}

/** The same, going on from each shadow root to its host. */
export function deepAncestry(node: Node): Node[] {
  const nodes = [];
  for (let each: Node | null = node; each; each = each[links].parent ?? each[links].host) nodes.push(each);
  return nodes;
}

export function rootOf(node: Node): Node {
  let root = node;
  for (let up = root[links].parent; up; up = up[links].parent) root = up;
  return root;
}

/** The next node in tree order that is below `root`. */
export function following(node: Node, root: Node, skipChildren = false): Node | null {
  let next = skipChildren ? null : node[links].first;
  for (let up: Node | null = node; !next && up && up !== root; up = up[links].parent) next = up[links].next;
  return next;
}

/** The node and all below it, in tree order. */
export function subtree(root: Node): Node[] {
  const nodes = [];
  for (let node: Node | null = root; node; node = following(node, root)) nodes.push(node);
  return nodes;
}

/** The same, with each shadow tree ahead of its host's children. */
export function deepSubtree(root: Node): Node[] {
  return subtree(root).flatMap((node) => (node[links].shadow ? [node, ...deepSubtree(node[links].shadow)] : node));
}

export const elementsBelow = (root: Node): Element[] => subtree(root).slice(1).filter(isElement);

function join(parent: Node, previous: Node | null, next: Node | null): void {
  if (previous) previous[links].next = next;
  else parent[links].first = next;
  if (next) next[links].previous = previous;
  else parent[links].last = previous;
}

function setConnected(roots: Node[], isConnected: boolean): Element[] {
  const nodes = roots.flatMap(deepSubtree);
  for (const node of nodes) node[links].isConnected = isConnected;
  return nodes.filter(isElement);
}

/** Puts `addedNodes`, which have no parent, in place of the adjacent `removedNodes`, ahead of `nextSibling`. */
function splice(target: Node, removedNodes: Node[], addedNodes: Node[], nextSibling: Node | null): void {
  if (removedNodes.length + addedNodes.length === 0) return;
  const first = removedNodes[0] ?? nextSibling;
  const previousSibling = first ? first[links].previous : target[links].last;
  for (const node of removedNodes) Object.assign(node[links], { parent: null, previous: null, next: null });
  let last = previousSibling;
  for (const node of addedNodes) {
    node[links].parent = target;
    join(target, last, node);
    last = node;
  }
  join(target, last, nextSibling);
  const { isConnected } = target[links];
  const left = isConnected ? setConnected(removedNodes, false) : [];
  const joined = isConnected ? setConnected(addedNodes, true) : [];
  announce({ type: 'childList', target, addedNodes, removedNodes, previousSibling, nextSibling });
  if (!isConnected || isInert(target)) return;
  for (const element of left) customization.notify?.(element, 'disconnectedCallback');
  for (const element of joined) {
    customization.notify?.(element, 'connectedCallback');
    customization.tryUpgrade?.(element);
  }
  apart(() => {
    for (const element of left) element[disconnected]();
    if (isElement(target)) target[childrenChanged]();
    for (const element of joined) if (element[links].isConnected) element[connected]();
  });
}

/** Called with what is about to leave a page, while it is still in place. */
export const beforeRemoval: { steps?(nodes: Node[]): void } = {};

function prepareRemoval(nodes: Node[]): void {
  if (beforeRemoval.steps) apart(() => beforeRemoval.steps?.(nodes));
}

export function detach(node: Node): void {
  const { parent } = node[links];
  if (!parent) return;
  reacting(() => {
    prepareRemoval([node]);
    if (node[links].parent !== parent) throw new DOMException('A blur handler has moved the node.', 'NotFoundError');
    splice(parent, [node], [], node[links].next);
  });
}

export function moveToDocument(root: Node, document: Document): void {
  const old = documentOf(root);
  if (old === document) return;
  for (const node of deepSubtree(root)) {
    node[links].document = document;
    if (isElement(node)) customization.notify?.(node, 'adoptedCallback', old, document);
  }
}

/** Takes nodes, or the children of fragments, from where they are, so that `parent` can have them. */
function adopt(parent: Node, nodes: Node[]): Node[] {
  for (const node of nodes) {
    if (node?.[links] === undefined) throw new TypeError("parameter 1 is not of type 'Node'.");
    const isAround =
      node === parent || ((node[links].first ?? node[links].shadow) && deepAncestry(parent).includes(node));
    if (isAround || isDocument(node) || parent.nodeValue !== null) {
      throw new DOMException('The new child cannot be placed in this parent.', 'HierarchyRequestError');
    }
  }
  const adopted = [...new Set(nodes)].flatMap((node) => {
    if (node.nodeType !== nodeTypes.DOCUMENT_FRAGMENT_NODE) {
      detach(node);
      return node;
    }
    const children = childrenOf(node);
    splice(node, children, [], null);
    return children;
  });
  for (const node of adopted) moveToDocument(node, documentOf(parent));
  return adopted;
}

/** Inserts ahead of `reference`, or if that is being moved too, of the first sibling after it that stays. */
export function insert(parent: Node, nodes: Node[], reference: Node | null): void {
  let next = reference;
  while (next && nodes.includes(next)) next = next[links].next;
  reacting(() => splice(parent, [], adopt(parent, nodes), next));
}

export function replace(old: Node, nodes: Node[]): void {
  const { parent } = old[links];
  if (!parent) return;
  if (nodes.includes(old)) {
    insert(parent, nodes, old);
    return;
  }
  reacting(() => {
    const added = adopt(parent, nodes);
    prepareRemoval([old]);
    if (old[links].parent === parent) splice(parent, [old], added, old[links].next);
  });
}

export function replaceAll(parent: Node, nodes: Node[]): void {
  reacting(() => {
    const added = adopt(parent, nodes);
    prepareRemoval(childrenOf(parent));
    splice(parent, childrenOf(parent), added, null);
  });
}
