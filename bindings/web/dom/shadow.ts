// Shadow trees and their slots: https://dom.spec.whatwg.org/#shadow-trees.
import { Event, shadowTrees } from '../../common/event.ts';
import { type EventTarget, fire, listenersChanged, parentOf } from '../../common/event_target.ts';
import { tagClasses } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';
import { noteListener } from '../missed_events.ts';
import { Text } from './character_data.ts';
import { type Element, HTML } from './element.ts';
import { HTMLElement } from './html_element.ts';
import { include, inDocument, Node } from './node.ts';
import { DocumentFragment } from './parent_node.ts';
import * as tree from './tree.ts';
import { childrenOf, isElement, links, rootOf } from './tree.ts';
import { TreeScope } from './tree_scope.ts';

const markup = () => require('./markup.ts') as typeof import('./markup.ts');
const observers = () => require('./mutation_observer.ts') as typeof import('./mutation_observer.ts');

export interface ShadowRootInit {
  mode: 'open' | 'closed';
  delegatesFocus?: boolean;
  slotAssignment?: string;
}

export class ShadowRoot extends DocumentFragment {
  readonly #init: ShadowRootInit;

  constructor(init: ShadowRootInit) {
    super();
    this.#init = { ...init };
  }

  get host(): Element {
    return this[links].host as Element;
  }
  get mode(): string {
    return this.#init.mode;
  }
  get delegatesFocus(): boolean {
    return Boolean(this.#init.delegatesFocus);
  }
  get innerHTML(): string {
    return markup().serializeChildren(this);
  }
  set innerHTML(html: string | null) {
    markup().setMarkup(this, this.host, html);
  }

  [listenersChanged](type: string): void {
    noteListener(type);
  }
  [parentOf](event: Event): EventTarget | null {
    return !event.composed && rootOf(event.target as Node) === this ? null : this.host;
  }
}

const isSlot = (node: Node): node is HTMLSlotElement => node instanceof HTMLSlotElement;
const slotsIn = (root: Node) => tree.subtree(root).filter(isSlot);

/** The slot that shows a child of a host. */
export function slotOf(node: Node): HTMLSlotElement | null {
  const root = node[links].parent?.[links].shadow;
  if (!root || !(isElement(node) || node instanceof Text)) return null;
  const name = (isElement(node) && node.getAttribute('slot')) || '';
  return slotsIn(root).find((slot) => (slot.getAttribute('name') ?? '') === name) ?? null;
}

function assignedTo(slot: HTMLSlotElement): Node[] {
  const { host } = rootOf(slot)[links];
  return host ? childrenOf(host).filter((child) => slotOf(child) === slot) : [];
}

/** The nodes that are shown in an element, which for a host or a slot are not its children. */
export function shownChildren(element: Element): Node[] {
  const assigned = isSlot(element) ? assignedTo(element) : [];
  return assigned.length > 0 ? assigned : childrenOf(element[links].shadow ?? element);
}

export class HTMLSlotElement extends HTMLElement {
  assignedNodes(options?: { flatten?: boolean }): Node[] {
    if (!options?.flatten) return assignedTo(this);
    return shownChildren(this).flatMap((node) => (isSlot(node) ? node.assignedNodes(options) : node));
  }
  assignedElements(options?: { flatten?: boolean }): Element[] {
    return this.assignedNodes(options).filter(isElement);
  }
}

const lastAssigned = new WeakMap<HTMLSlotElement, Node[]>();

// https://dom.spec.whatwg.org/#signal-a-slot-change
function signalSlotChanges({ type, target, attributeName, removedNodes = [] }: tree.Change): void {
  if (type !== 'childList' && attributeName !== 'slot' && attributeName !== 'name') return;
  const host = type === 'childList' ? target : target[links].parent;
  const root = rootOf(target);
  const trees = [
    ...(host?.[links].shadow ? [host[links].shadow] : []),
    ...(root[links].host ? [root, ...removedNodes] : []),
  ];
  for (const slot of trees.flatMap(slotsIn)) {
    const [before, now] = [lastAssigned.get(slot) ?? [], assignedTo(slot)];
    lastAssigned.set(slot, now);
    const isSame = before.length === now.length && before.every((node, index) => node === now[index]);
    const hasNewFallback = slot === target && type === 'childList' && now.length === 0;
    if (isSame && !hasNewFallback) continue;
    observers().afterObservers(slot, () => fire(slot, new Event('slotchange', { bubbles: true })));
  }
}

const surroundingsOf = (viewer: object | null) => (viewer instanceof Node ? tree.deepAncestry(viewer) : []);

// https://dom.spec.whatwg.org/#retarget
export function seenFrom<T>(node: T, viewer: object | null): T {
  if (!(node instanceof Node)) return node;
  const root = rootOf(node);
  return root[links].host && !surroundingsOf(viewer).includes(root) ? seenFrom(root[links].host as T, viewer) : node;
}

function isHiddenFrom(node: object, viewer: object | null): boolean {
  const around = surroundingsOf(viewer);
  return surroundingsOf(node).some(
    (each) => each instanceof ShadowRoot && each.mode === 'closed' && !around.includes(each),
  );
}

const hostNames = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

export function attachShadow(host: Element, init: ShadowRootInit): ShadowRoot {
  if (init?.mode !== 'open' && init?.mode !== 'closed') throw new TypeError("The mode must be 'open' or 'closed'.");
  if (host[links].shadow || host.namespaceURI !== HTML || !hostNames.test(host.localName)) {
    throw new DOMException('This element cannot host a shadow tree, or already hosts one.', 'NotSupportedError');
  }
  if (init.slotAssignment === 'manual') throw unsupported('Assigning slots by hand');
  if (!shadowTrees.seenFrom) tree.watchers.push(signalSlotChanges);
  Object.assign(shadowTrees, { seenFrom, isHiddenFrom });
  const root = inDocument(new ShadowRoot(init), tree.documentOf(host));
  Object.assign(root[links], { host, isConnected: host[links].isConnected });
  host[links].shadow = root;
  tree.revision.count++;
  return root;
}

include(ShadowRoot, TreeScope);
tagClasses(ShadowRoot, HTMLSlotElement);
