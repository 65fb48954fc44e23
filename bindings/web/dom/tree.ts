// The node tree and its mutations: https://dom.spec.whatwg.org/#mutation-algorithms.
import type { Document } from './document.ts';
import type { Element } from './element.ts';
import type { Node } from './node.ts';

export const nodeTypes = {
  ELEMENT_NODE: 1,
  TEXT_NODE: 3,
  COMMENT_NODE: 8,
  DOCUMENT_NODE: 9,
  DOCUMENT_FRAGMENT_NODE: 11,
};

/** An element implements these to act when it joins or leaves a document, or when an attribute changes. */
export const connected: unique symbol = Symbol('connected');
export const disconnected: unique symbol = Symbol('disconnected');
export const attributeChanged: unique symbol = Symbol('attributeChanged');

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

export function announce(change: Change): void {
  revision.count++;
  for (const watcher of watchers) watcher(change);
}

export const isElement = (node: Node | null): node is Element => node?.nodeType === nodeTypes.ELEMENT_NODE;
export const isDocument = (node: Node): node is Document => node.nodeType === nodeTypes.DOCUMENT_NODE;

export function childrenOf(parent: Node): Node[] {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The node and those above it, from the inside out. */
export function ancestry(node: Node): Node[] {
  const nodes = [];
  for (let each: Node | null = node; each; each = each.parentNode) nodes.push(each);
  return nodes;
}

/** The node and all below it, in tree order. */
export function subtree(root: Node): Node[] {
  const nodes = [];
  for (let node: Node | null = root; node; ) {
    nodes.push(node);
    let next: Node | null = node.firstChild;
    for (let up: Node = node; !next && up !== root; up = up.parentNode as Node) next = up.nextSibling;
    node = next;
  }
  return nodes;
}

export const elementsBelow = (root: Node): Element[] => subtree(root).slice(1).filter(isElement);

function join(parent: Node, previous: Node | null, next: Node | null): void {
  if (previous) previous.nextSibling = next;
  else parent.firstChild = next;
  if (next) next.previousSibling = previous;
  else parent.lastChild = previous;
}

function tell(roots: Node[], hook: typeof connected | typeof disconnected): void {
  for (const node of roots.flatMap(subtree)) if (isElement(node)) node[hook]();
}

/** Puts `added`, which have no parent, in place of the adjacent children `removed`, ahead of `nextSibling`. */
export function splice(target: Node, removedNodes: Node[], addedNodes: Node[], nextSibling: Node | null): void {
  if (removedNodes.length + addedNodes.length === 0) return;
  const first = removedNodes[0] ?? nextSibling;
  const previousSibling = first ? first.previousSibling : target.lastChild;
  for (const node of removedNodes) node.parentNode = node.previousSibling = node.nextSibling = null;
  let last = previousSibling;
  for (const node of addedNodes) {
    node.parentNode = target;
    join(target, last, node);
    last = node;
  }
  join(target, last, nextSibling);
  announce({ type: 'childList', target, addedNodes, removedNodes, previousSibling, nextSibling });
  if (!target.isConnected) return;
  tell(removedNodes, disconnected);
  tell(addedNodes, connected);
}

export function detach(node: Node): void {
  if (node.parentNode) splice(node.parentNode, [node], [], node.nextSibling);
}

/** Takes nodes, or the children of fragments, from where they are, so that `parent` can have them. */
export function adopt(parent: Node, nodes: Node[]): Node[] {
  for (const node of nodes) {
    if (typeof node?.nodeType !== 'number') throw new TypeError("parameter 1 is not of type 'Node'.");
    if (node.contains(parent) || isDocument(node) || parent.nodeValue !== null) {
      throw new DOMException('The new child cannot be placed in this parent.', 'HierarchyRequestError');
    }
  }
  return [...new Set(nodes)].flatMap((node) => {
    if (node.nodeType !== nodeTypes.DOCUMENT_FRAGMENT_NODE) {
      detach(node);
      return node;
    }
    const children = childrenOf(node);
    splice(node, children, [], null);
    return children;
  });
}

/** Inserts ahead of `reference`, or if that is being moved too, of the first sibling after it that stays. */
export function insert(parent: Node, nodes: Node[], reference: Node | null): void {
  let next = reference;
  while (next && nodes.includes(next)) next = next.nextSibling;
  splice(parent, [], adopt(parent, nodes), next);
}

export function replace(old: Node, nodes: Node[]): void {
  const parent = old.parentNode;
  if (!parent) return;
  if (nodes.includes(old)) {
    insert(parent, nodes, old);
    return;
  }
  const added = adopt(parent, nodes);
  splice(parent, [old], added, old.nextSibling);
}

export function replaceAll(parent: Node, nodes: Node[]): void {
  const added = adopt(parent, nodes);
  splice(parent, childrenOf(parent), added, null);
}
