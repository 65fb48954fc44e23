// The user's part, from --input. Each action is a task of its own, so microtasks run between its listeners.

import { type InputAction, isHidden, setHidden } from 'native:web';
import { Event } from '../common/event.ts';
import { notify } from '../common/notices.ts';
import { fireFromTask } from './callbacks.ts';
import { document } from './dom/document.ts';
import type { Element } from './dom/element.ts';
import { compile } from './dom/selectors.ts';
import { deepSubtree, elementsBelow, isElement } from './dom/tree.ts';
import { attention } from './dom/tree_scope.ts';
import { resizeViewport, setScrollOffset, userActivation } from './rendering/viewport.ts';

const pointer = () => require('./input/pointer.ts') as typeof import('./input/pointer.ts');
const keyboard = () => require('./input/keyboard.ts') as typeof import('./input/keyboard.ts');

/** Shadow trees are searched if the document has no match. */
function find(selector: string): Element | undefined {
  const matches = compile(selector, document);
  const element = elementsBelow(document).find(matches) ?? deepSubtree(document).filter(isElement).find(matches);
  if (!element) notify(`--input: nothing in the page matches ${selector} when its turn comes`);
  return element;
}

function clickOn(selector: string): void {
  const target = find(selector);
  if (target) pointer().clickOn(target);
}

/** The argument is an offset in pixels, after a selector unless the page itself scrolls. */
function scroll(argument: string): void {
  const [, selector, top = '100'] = /^(.*?)(?:(?:^|\s+)(\d+)(?:px)?)?$/.exec(argument) ?? [];
  const element = find(selector || 'html');
  if (element) setScrollOffset(element, Number(top));
}

function setVisibility(hidden: boolean): void {
  if (hidden === isHidden()) return;
  setHidden(hidden);
  fireFromTask(document, new Event('visibilitychange', { bubbles: true }));
}

const actions: Record<InputAction, (argument: string) => void> = {
  click: clickOn,
  key: (name) => keyboard().press(name),
  scroll,
  resize: (size) => resizeViewport(...(size.split('x').map(Number) as [number, number])),
  hide: () => setVisibility(true),
  show: () => setVisibility(false),
};

export function perform(action: InputAction, argument: string): void {
  if (attention.pressed) pointer().letGo();
  if (action === 'click' || action === 'key') userActivation.hasBeenActive = true;
  actions[action](argument);
}
