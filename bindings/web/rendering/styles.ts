// Computed styles. They lag behind the inline ones until a frame or a forced layout, and a transition runs between
// two computed values, not two written ones.
import { parseDeclarations } from '../dom/attribute_views.ts';
import type { Element } from '../dom/element.ts';
import { type Change, isElement, subtree } from '../dom/tree.ts';

const stale = new Set<Element>();
const computed = new WeakMap<Element, string>();

const mayTransition = (element: Element) => element.getAttribute('style')?.includes('transition') ?? false;

/** Returns whether a script could tell when the next computation happens. */
export function invalidateStyles({ target, attributeName, addedNodes = [], removedNodes = [] }: Change): boolean {
  for (const node of removedNodes.flatMap(subtree)) computed.delete(node as Element);
  const affected = attributeName === 'style' ? [target as Element] : addedNodes.flatMap(subtree).filter(isElement);
  for (const element of affected) stale.add(element);
  return affected.some(mayTransition);
}

export function computeStyles(): void {
  for (const element of stale) {
    const before = computed.get(element);
    const after = element.getAttribute('style') ?? '';
    if (!element.isConnected || /display:\s*none/.test(after)) {
      computed.delete(element);
      continue;
    }
    computed.set(element, after);
    if (before === undefined || before === after || !mayTransition(element)) continue;
    const { startTransitions } = require('./transitions.ts') as typeof import('./transitions.ts');
    startTransitions(element, parseDeclarations(before), parseDeclarations(after));
  }
  stale.clear();
}
