// The styles of elements. The computed ones lag behind the written ones until a frame or a forced layout, and a
// transition runs between two computed values, not two written ones.
import { declarationsOf } from '../dom/attribute_views.ts';
import type { Element } from '../dom/element.ts';
import type { Node } from '../dom/node.ts';
import { announce, type Change, childrenOf, deepSubtree, isElement, links, revision } from '../dom/tree.ts';

export type Style = Map<string, string>;

const cascade = () => require('./cascade.ts') as typeof import('./cascade.ts');
const shadow = () => require('../dom/shadow.ts') as typeof import('../dom/shadow.ts');
const transitions = () => require('./transitions.ts') as typeof import('./transitions.ts');
const keyframes = () => require('./keyframe_animations.ts') as typeof import('./keyframe_animations.ts');

/** `areAwaited`: something listens to the events of transitions or animations. */
export const sheets = { exist: false, mayAnimate: false, areAwaited: false };

/** For a sheet that is new or has changed. */
export function noteSheet(target: Node, text: string): void {
  sheets.exist = true;
  sheets.mayAnimate ||= /transition|animation/i.test(text);
  announce({ type: 'state', target });
}

/** For a change that only a selector such as `:hover` can notice. */
export function noteStateChange(target: Node): void {
  if (sheets.exist) announce({ type: 'state', target });
}

/** The element that a node is shown in, which is a slot for the child of a host. Null if there is no such slot. */
function shownParent(node: Node): Node | null {
  const { parent } = node[links];
  return parent?.[links].shadow ? shadow().slotOf(node) : (parent?.[links].host ?? parent);
}

export function shownAncestry(element: Element): Element[] {
  const parent = shownParent(element);
  return isElement(parent) ? [element, ...shownAncestry(parent)] : [element];
}

export const shownChildren = (element: Element): Node[] =>
  element[links].shadow || element.localName === 'slot' ? shadow().shownChildren(element) : childrenOf(element);

const isInherited = (name: string) => /^(--|(color|visibility|pointer-events|font-size)$)/.test(name);

function substituted(value: string, style: Style, depth = 0): string {
  if (!value.includes('var(') || depth > 8) return value;
  const lookUp = (_: string, name: string, fallback = '') => style.get(name) ?? fallback;
  return substituted(value.replace(/var\(\s*(--[\w-]+)\s*(?:,((?:\([^()]*\)|[^()])*))?\)/g, lookUp), style, depth + 1);
}

const current = new Map<Element, Style>();
let currentAt = -1;

export function styleOf(element: Element): Style {
  if (currentAt !== revision.count) current.clear();
  currentAt = revision.count;
  const known = current.get(element);
  if (known) return known;
  const style = sheets.exist ? cascade().cascadedStyle(element) : declarationsOf(element);
  const parent = shownParent(element);
  for (const [name, value] of isElement(parent) ? styleOf(parent) : []) {
    if (isInherited(name) && !style.has(name)) style.set(name, value);
  }
  for (const [name, value] of style) style.set(name, substituted(value, style));
  current.set(element, style);
  return style;
}

function isHiddenByDefault(element: Element): boolean {
  const { localName } = element;
  if (localName === 'dialog' && !element.hasAttribute('open')) return true;
  if (localName === 'input' && element.getAttribute('type') === 'hidden') return true;
  return /^(head|link|meta|script|style|template|title)$/.test(localName) || element.hasAttribute('hidden');
}

/** Whether it would have a box, in a parent that has one. */
export function isShown(element: Element): boolean {
  const parent = element.parentElement;
  if (parent?.localName === 'details' && !parent.hasAttribute('open') && element.localName !== 'summary') return false;
  const display = styleOf(element).get('display');
  return display ? display !== 'none' : !isHiddenByDefault(element);
}

export function isRendered(element: Element): boolean {
  const parent = shownParent(element);
  return element[links].isConnected && isShown(element) && (isElement(parent) ? isRendered(parent) : parent !== null);
}

export const isVisible = (element: Element): boolean =>
  isRendered(element) && (styleOf(element).get('visibility') ?? 'visible') === 'visible';

/** The roots of what has to be computed again. */
const stale = new Set<Node>();
const computed = new WeakMap<Element, Style>();
let hasInlineEffects = false;

const hasEffects = (element: Element) => /transition|animation/.test(element.getAttribute('style') ?? '');

/** Returns whether a script could tell when the next computation happens. */
export function invalidateStyles({ target, attributeName = '', addedNodes = [], removedNodes = [] }: Change): boolean {
  for (const node of removedNodes.flatMap(deepSubtree)) computed.delete(node as Element);
  const roots = /^(style|hidden|open)$/.test(attributeName) ? [target] : addedNodes;
  for (const root of sheets.exist ? [target.getRootNode({ composed: true })] : roots) stale.add(root);
  hasInlineEffects ||= (attributeName === 'style' ? roots : roots.flatMap(deepSubtree))
    .filter(isElement)
    .some(hasEffects);
  if (sheets.mayAnimate && sheets.areAwaited) return true;
  return (
    hasInlineEffects &&
    (sheets.exist ? [target, ...addedNodes] : roots).flatMap(deepSubtree).filter(isElement).some(hasEffects)
  );
}

/** Undefined while the element has no box. */
export const computedStyleOf = (element: Element): Style | undefined => computed.get(element);

const mentions = (style: Style | undefined, word: string) =>
  [...(style?.keys() ?? [])].some((name) => name.startsWith(word));

function compute(element: Element): void {
  const before = computed.get(element);
  const after = isRendered(element) ? styleOf(element) : undefined;
  if (after) computed.set(element, after);
  else computed.delete(element);
  if (!after || !(hasInlineEffects || sheets.mayAnimate)) return;
  if (before && [before, after].some((style) => mentions(style, 'transition'))) {
    transitions().updateTransitions(element, before, after);
  }
  if ([before, after].some((style) => mentions(style, 'animation')))
    keyframes().updateAnimations(element, before, after);
}

export function computeStyles(): void {
  const elements = new Set([...stale].flatMap(deepSubtree).filter(isElement));
  stale.clear();
  for (const element of elements) compute(element);
}
