// Clicks and focus, with what the browser does after them: https://html.spec.whatwg.org/#activation.

import { Event } from '../../common/event.ts';
import { dispatch, fire } from '../../common/event_target.ts';
import { noteGap, notify } from '../../common/notices.ts';
import { type Fire, fireFromTask } from '../callbacks.ts';
import { FocusEvent, PointerEvent, SubmitEvent } from '../events.ts';
import { documentState } from './document.ts';
import type { Element, HTMLElement } from './element.ts';
import { HTMLInputElement } from './html_elements.ts';
import { ancestry, isElement } from './tree.ts';

export const userEvent = { bubbles: true, cancelable: true, composed: true };

const around = (element: Element, ...names: string[]) =>
  ancestry(element)
    .filter(isElement)
    .find(({ localName }) => names.includes(localName));

export function submit(form: Element, submitter: Element | null, fireEvent: Fire): void {
  if (!form.isConnected || !fireEvent(form, new SubmitEvent('submit', { ...userEvent, submitter }))) return;
  noteGap('ignored', 'the page that a form loads', 'Call preventDefault on the submit event.');
  notify('a form was submitted, which would load another page; this one goes on');
}

function followLink(href: string, fireEvent: Fire): void {
  if (href.startsWith('#')) {
    (require('../navigation.ts') as typeof import('../navigation.ts')).navigate(href, false, fireEvent);
    return;
  }
  noteGap('ignored', `the link to ${href}`, 'Call preventDefault on the click.');
  notify(`a link to ${href} was followed, which would load another page; this one goes on`);
}

function activate(element: Element, fireEvent: Fire): void {
  const { localName } = element;
  const type = element.getAttribute('type') ?? (localName === 'button' ? 'submit' : '');
  const form = around(element, 'form');
  if (localName === 'summary') element.parentElement?.toggleAttribute('open');
  else if (localName === 'a' && element.hasAttribute('href')) followLink(`${element.getAttribute('href')}`, fireEvent);
  else if (type === 'submit' && form) submit(form, element, fireEvent);
}

/** A user's click has an empty stack beneath it, so microtasks run between its listeners. */
export function click(target: Element, byUser: boolean): void {
  const actor = around(target, 'a', 'button', 'input', 'summary') as HTMLElement | undefined;
  if (actor?.disabled) return;
  const fireEvent = byUser ? fireFromTask : fire;
  const type = target.getAttribute('type');
  const box = target instanceof HTMLInputElement && (type === 'checkbox' || type === 'radio') ? target : undefined;
  const wasChecked = box?.checked;
  if (box) box.checked = type === 'radio' || !wasChecked;

  const event = new PointerEvent('click', { ...userEvent, detail: Number(byUser), view: globalThis });
  if (!(byUser ? fireFromTask : dispatch)(target, event)) {
    if (box) box.checked = wasChecked;
  } else if (box?.isConnected && box.checked !== wasChecked) {
    for (const name of ['input', 'change']) fireEvent(box, new Event(name, { bubbles: true }));
  } else if (actor) {
    activate(actor, fireEvent);
  }
}

export function isFocusable(element: Element): boolean {
  const byNature = ['a', 'button', 'input', 'select', 'summary', 'textarea'].includes(element.localName);
  return element.isConnected && !element.hasAttribute('disabled') && (byNature || element.hasAttribute('tabindex'));
}

export function moveFocus(next: Element | null, fireEvent: Fire): void {
  const previous = documentState.focused;
  if (next === previous || (next && !isFocusable(next))) return;
  documentState.focused = null;
  if (previous?.isConnected) {
    fireEvent(previous, new FocusEvent('blur', { relatedTarget: next }));
    fireEvent(previous, new FocusEvent('focusout', { relatedTarget: next, bubbles: true }));
  }
  if (!next) return;
  documentState.focused = next;
  fireEvent(next, new FocusEvent('focus', { relatedTarget: previous }));
  fireEvent(next, new FocusEvent('focusin', { relatedTarget: previous, bubbles: true }));
}
