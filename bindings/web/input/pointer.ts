// The user's click. Without layout, the pointer is taken to stay on the element for as long as that can be hit.
import { cancelTask, queueTask } from 'native:web';
import { listenersOf } from '../../common/event_target.ts';
import { noteGap, notify } from '../../common/notices.ts';
import { fireFromTask, listenerCalls } from '../callbacks.ts';
import { click, userEvent } from '../dom/activation.ts';
import { document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { isDisabled, isFocusable, isOutOfReach, moveFocus } from '../dom/focus.ts';
import { deepSubtree, isElement, links, nodeTypes } from '../dom/tree.ts';
import { attention } from '../dom/tree_scope.ts';
import { MouseEvent, PointerEvent } from '../events.ts';
import { quirks } from '../quirks.ts';
import { isShown, isVisible, noteStateChange, shownAncestry, shownChildren, styleOf } from '../rendering/styles.ts';

const mouse = { ...userEvent, which: 1, pointerId: 1, pointerType: 'mouse', isPrimary: true };

const canBeHit = (element: Element) =>
  isVisible(element) && styleOf(element).get('pointer-events') !== 'none' && !isOutOfReach(element);

/** The first of these that can be hit. A modal dialog's backdrop covers all that is outside it. */
const firstHit = (around: Element[]): Element =>
  around.find(canBeHit) ?? attention.modals.at(-1) ?? (document.documentElement as Element);

/** An element that is only as large as its one child is hit there. */
function innermost(element: Element): Element {
  if (!/-|^(a|b|button|em|i|label|slot|span|strong)$/.test(element.localName)) return element;
  const [only, ...others] = shownChildren(element).filter((child) =>
    isElement(child) ? isShown(child) : child.nodeType === nodeTypes.TEXT_NODE && child.nodeValue?.trim(),
  );
  return others.length === 0 && isElement(only ?? null) ? innermost(only as Element) : element;
}

function moveOnto(next: Element): void {
  const previous = attention.hovered?.[links].isConnected ? attention.hovered : null;
  if (next === previous) return;
  attention.hovered = next;
  noteStateChange(next);
  const [left, entered] = [previous ? shownAncestry(previous) : [], shownAncestry(next)];
  for (const [kind, Type] of [
    ['pointer', PointerEvent],
    ['mouse', MouseEvent],
  ] as const) {
    const send = (target: Element, action: string, relatedTarget: Element | null, bubbles: boolean) =>
      fireFromTask(target, new Type(kind + action, { ...mouse, relatedTarget, bubbles, composed: bubbles }));
    if (previous) send(previous, 'out', next, true);
    for (const element of left) if (!entered.includes(element)) send(element, 'leave', next, false);
    send(next, 'over', previous, true);
    for (const element of entered.toReversed()) if (!left.includes(element)) send(element, 'enter', previous, false);
  }
}

/** Layout decides whether another element has come to lie under the pointer. */
function noteUnknownHit(around: Element[]): void {
  const listens = (element: Element) => ['pointerup', 'mouseup'].some((type) => listenersOf(element, type).length > 0);
  const others = deepSubtree(document)
    .filter(isElement)
    .filter((element) => !around.includes(element));
  if (others.some((element) => listens(element) && canBeHit(element))) {
    noteGap('ignored', 'what lies under the pointer once the pressed element has gone');
  }
}

interface Press {
  target: Element;
  around: Element[];
  /** A cancelled `pointerdown` stops the mouse events. */
  hasMouseEvents: boolean;
}

const isMuted = (element: Element) => shownAncestry(element).some(isDisabled);

function press(target: Element): Press {
  const around = shownAncestry(target);
  attention.pressed = target;
  const down = { ...mouse, buttons: 1 };
  const hasMouseEvents = fireFromTask(target, new PointerEvent('pointerdown', down));
  const holder = around.find((element) => element[links].isConnected) ?? target;
  if (
    hasMouseEvents &&
    (isMuted(holder) || fireFromTask(holder, new MouseEvent('mousedown', { ...down, detail: 1 })))
  ) {
    moveFocus(around.find(isFocusable) ?? null, fireFromTask);
  }
  return { target: quirks.clicksWhatGotMouseDown ? holder : target, around, hasMouseEvents };
}

function release({ target, around, hasMouseEvents }: Press): void {
  const hit = firstHit(around);
  if (hit !== around[0]) noteUnknownHit(around);
  attention.pressed = null;
  moveOnto(hit);
  fireFromTask(hit, new PointerEvent('pointerup', mouse));
  if (hasMouseEvents && !isMuted(hit)) fireFromTask(hit, new MouseEvent('mouseup', { ...mouse, detail: 1 }));
  if (!target[links].isConnected) return;
  const shared = shownAncestry(hit).find((element) => shownAncestry(target).includes(element));
  if (shared) click(shared, true);
}

/** In milliseconds. A test tool's click is about this quick. */
const PRESS_LENGTH = 1;
let held: { press: Press; task: number } | undefined;

/** Ends a click that has begun, if there is one. */
export function letGo(): void {
  if (!held) return;
  const { press: begun, task } = held;
  held = undefined;
  cancelTask(task);
  release(begun);
}

export function clickOn(chosen: Element): void {
  const aimedAt = shownAncestry(innermost(chosen));
  if (!isVisible(chosen)) {
    notify(`--input: the <${chosen.localName}> to click is not shown when its turn comes`);
    return;
  }
  moveOnto(firstHit(aimedAt));
  fireFromTask(firstHit(aimedAt), new PointerEvent('pointermove', mouse));
  fireFromTask(firstHit(aimedAt), new MouseEvent('mousemove', mouse));
  const callsBefore = listenerCalls.count;
  const begun = press(firstHit(aimedAt));
  // If nothing has heard the press, no script can tell that the release is another task.
  if (listenerCalls.count === callsBefore) release(begun);
  else held = { press: begun, task: queueTask('release', letGo, PRESS_LENGTH) };
}
