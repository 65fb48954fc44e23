// The user's part, from --input. Each action is a task of its own, so microtasks run between its listeners.

import { type InputAction, isHidden, setHidden } from 'native:web';
import { Event } from '../common/event.ts';
import { notify } from '../common/notices.ts';
import { fireFromTask } from './callbacks.ts';
import { click, isFocusable, moveFocus, submit, userEvent } from './dom/activation.ts';
import { document } from './dom/document.ts';
import type { Element } from './dom/element.ts';
import { HTMLInputElement } from './dom/html_elements.ts';
import { compile } from './dom/selectors.ts';
import { ancestry, elementsBelow, isElement } from './dom/tree.ts';
import { InputEvent, KeyboardEvent, MouseEvent, PointerEvent } from './events.ts';
import { resizeViewport, setScrollOffset, userActivation } from './rendering/viewport.ts';

function find(selector: string): Element | undefined {
  const element = elementsBelow(document).find(compile(selector, document));
  if (!element) notify(`--input: nothing in the page matches ${selector} when its turn comes`);
  return element;
}

function clickOn(selector: string): void {
  const target = find(selector);
  if (!target || target.hasAttribute('disabled')) return;
  userActivation.hasBeenActive = true;
  fireFromTask(target, new PointerEvent('pointerdown', { ...userEvent, pointerType: 'mouse', buttons: 1 }));
  if (fireFromTask(target, new MouseEvent('mousedown', { ...userEvent, buttons: 1 }))) {
    moveFocus(ancestry(target).filter(isElement).find(isFocusable) ?? null, fireFromTask);
  }
  fireFromTask(target, new PointerEvent('pointerup', { ...userEvent, pointerType: 'mouse' }));
  fireFromTask(target, new MouseEvent('mouseup', userEvent));
  click(target, true);
}

function type(field: HTMLInputElement, data: string): void {
  const init = { ...userEvent, data, inputType: 'insertText' };
  if (!fireFromTask(field, new InputEvent('beforeinput', init))) return;
  field.value += data;
  fireFromTask(field, new InputEvent('input', { ...init, cancelable: false }));
}

function press(name: string): void {
  const key = name === 'Space' ? ' ' : name;
  const code = /^[a-z]$/i.test(name) ? `Key${name.toUpperCase()}` : name.replace(/^\d$/, 'Digit$&');
  const isCharacter = [...key].length === 1;
  const send = (event: string) =>
    fireFromTask(document.activeElement ?? document, new KeyboardEvent(event, { ...userEvent, key, code }));
  userActivation.hasBeenActive = true;
  if (send('keydown') && (isCharacter || key === 'Enter') && send('keypress')) {
    const target = document.activeElement;
    const form = target?.closest('form');
    if (target instanceof HTMLInputElement && isCharacter) type(target, key);
    else if (target?.localName === 'button' && key === 'Enter') click(target, true);
    else if (form && key === 'Enter') submit(form, null, fireFromTask);
  }
  send('keyup');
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
  key: press,
  scroll,
  resize: (size) => resizeViewport(...(size.split('x').map(Number) as [number, number])),
  hide: () => setVisibility(true),
  show: () => setVisibility(false),
};

export function perform(action: InputAction, argument: string): void {
  actions[action](argument);
}
