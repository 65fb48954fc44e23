// Which element has the focus: https://html.spec.whatwg.org/#focus.
import { atRenderStep } from 'native:web';
import { Event, shadowTrees } from '../../common/event.ts';
import { fire } from '../../common/event_target.ts';
import { type Fire, fireFromTask } from '../callbacks.ts';
import { FocusEvent } from '../events.ts';
import { quirks } from '../quirks.ts';
import { oncePerFrame } from '../rendering/layout_changes.ts';
import { isVisible, noteStateChange } from '../rendering/styles.ts';
import type { Element } from './element.ts';
import type { Node } from './node.ts';
import { beforeRemoval, deepAncestry, deepSubtree, isElement, links, watchers } from './tree.ts';
import { attention } from './tree_scope.ts';

/** The field that the user has typed in, and its text before that. Leaving it commits the change. */
export const editing: { field?: Element; textBefore?: string; text?: string } = {};

export function commitEdit(fireEvent: Fire): void {
  const { field, textBefore, text } = editing;
  editing.field = undefined;
  if (field && text !== textBefore) fireEvent(field, new Event('change', { bubbles: true }));
}

export function isDisabled(element: Element): boolean {
  if (!/^(button|input|select|textarea)$/.test(element.localName)) return false;
  return element.hasAttribute('disabled') || element.closest('fieldset')?.hasAttribute('disabled') === true;
}

export function isFocusableByNature(element: Element): boolean {
  if (element.localName === 'a') return element.hasAttribute('href');
  const isEditable = (element.getAttribute('contenteditable') ?? 'false') !== 'false';
  return isEditable || /^(button|dialog|iframe|input|select|summary|textarea)$/.test(element.localName);
}

/** Outside a modal dialog, or inside an element that is marked `inert`. */
export function isOutOfReach(element: Element): boolean {
  const around = deepAncestry(element).filter(isElement);
  const modal = attention.modals.at(-1);
  return (modal !== undefined && !around.includes(modal)) || around.some((each) => each.hasAttribute('inert'));
}

export function isFocusable(element: Element): boolean {
  if (!isFocusableByNature(element) && !element.hasAttribute('tabindex')) return false;
  return !isDisabled(element) && isVisible(element) && !isOutOfReach(element);
}

/** `isTarget` asks for the element itself, or for what its shadow tree holds. */
export function hasFocusWithin(element: Node, isTarget = false): boolean {
  const { focused } = attention;
  if (!focused?.[links].isConnected) return false;
  if (!isTarget) return deepAncestry(focused).includes(element);
  return (shadowTrees.seenFrom?.(focused, element) ?? focused) === element;
}

function fireFocusEvents(target: Element, types: string[], relatedTarget: Element | null, fireEvent: Fire): void {
  // A move within a shadow tree is no news outside it.
  const outside = (node: Element | null) => shadowTrees.seenFrom?.(node, null) ?? node;
  const composed = outside(target) !== outside(relatedTarget);
  for (const [index, type] of types.entries()) {
    fireEvent(target, new FocusEvent(type, { relatedTarget, composed, bubbles: index > 0, view: globalThis }));
  }
}

export function moveFocus(next: Element | null, fireEvent: Fire): void {
  const previous = attention.focused?.[links].isConnected ? attention.focused : null;
  if (next === previous || (next && !isFocusable(next))) return;
  attention.focused = null;
  if (previous) {
    noteStateChange(previous);
    commitEdit(fireEvent);
    fireFocusEvents(previous, ['blur', 'focusout'], next, fireEvent);
  }
  // A listener may have moved the focus on, or taken its new holder away.
  if (!next || attention.focused || !isFocusable(next)) return;
  attention.focused = next;
  noteStateChange(next);
  fireFocusEvents(next, ['focus', 'focusin'], previous, fireEvent);
}

export function focusOn(element: Element, fireEvent: Fire): void {
  const { shadow } = element[links];
  const target = shadow?.delegatesFocus ? deepSubtree(shadow).filter(isElement).find(isFocusable) : element;
  if (target) moveFocus(target, fireEvent);
}

let autofocusCandidates: Element[] | undefined = [];

// https://html.spec.whatwg.org/#flush-autofocus-candidates
export function offerAutofocus(element: Element): void {
  if (autofocusCandidates?.push(element) !== 1) return;
  atRenderStep('resize', () => {
    const chosen = autofocusCandidates?.splice(0).find(isFocusable);
    if (!chosen) return;
    autofocusCandidates = undefined;
    if (!attention.focused?.[links].isConnected) moveFocus(chosen, fireFromTask);
  });
}

beforeRemoval.steps = (nodes) => {
  if (!nodes.some((node) => hasFocusWithin(node))) return;
  // DEPARTURE: the standard fires no event for an element that is removed.
  if (quirks.blursAtOnce) moveFocus(null, fire);
  attention.focused = null;
  editing.field = undefined;
};

const hasLostFocus = () => attention.focused !== null && !isFocusable(attention.focused);

// https://html.spec.whatwg.org/#focus-fixup-rule
const requestFixUp = oncePerFrame('intersection', () => {
  if (hasLostFocus()) moveFocus(null, fireFromTask);
});

watchers.push(({ type, target, attributeName }) => {
  if (type !== 'attributes' || !hasLostFocus()) return;
  if (quirks.blursAtOnce && attributeName === 'hidden' && target === attention.focused) moveFocus(null, fire);
  else requestFixUp();
});
