// A click, with what the browser does after it: https://html.spec.whatwg.org/#activation.

import { Event } from '../../common/event.ts';
import { dispatch, fire } from '../../common/event_target.ts';
import { noteGap, notify } from '../../common/notices.ts';
import { type Fire, fireFromTask } from '../callbacks.ts';
import { PointerEvent } from '../events.ts';
import type { HTMLLabelElement } from './controls.ts';
import type { Element } from './element.ts';
import { focusOn, isDisabled } from './focus.ts';
import { deepAncestry, isElement } from './tree.ts';

const controls = () => require('./controls.ts') as typeof import('./controls.ts');
const forms = () => require('./forms.ts') as typeof import('./forms.ts');

export const userEvent = { bubbles: true, cancelable: true, composed: true, view: globalThis };

function followLink(href: string, fireEvent: Fire): void {
  if (href.startsWith('#')) {
    (require('../navigation.ts') as typeof import('../navigation.ts')).navigate(href, false, fireEvent);
    return;
  }
  noteGap('ignored', `the link to ${href}`, 'Call preventDefault on the click.');
  notify(`a link to ${href} was followed, which would load another page; this one goes on`);
}

function activate(element: Element, byUser: boolean): void {
  const fireEvent = byUser ? fireFromTask : fire;
  const { localName } = element;
  if (localName === 'summary') {
    element.parentElement?.toggleAttribute('open');
  } else if (localName === 'a') {
    if (element.hasAttribute('href')) followLink(`${element.getAttribute('href')}`, fireEvent);
  } else if (localName === 'label') {
    const { control } = element as HTMLLabelElement;
    if (control && byUser) focusOn(control, fireEvent);
    if (control) click(control, byUser);
  } else {
    if (element.hasAttribute('popovertarget') || element.hasAttribute('commandfor')) {
      noteGap('ignored', "a button's popovertarget or command");
    }
    const form = controls().formOf(element);
    const type = isDisabled(element) ? '' : controls().typeOf(element);
    if (form && type === 'submit') forms().submit(form, element, fireEvent);
    if (form && type === 'reset') forms().reset(form, fireEvent);
  }
}

/** Changes a box before its listeners run. What it returns takes that back, or tells of it. */
function toggle(box: Element, fireEvent: Fire): (isKept: boolean) => void {
  const { groupOf, isChecked, setChecked, typeOf } = controls();
  const before = groupOf(box).find(isChecked);
  const isRadio = typeOf(box) === 'radio';
  setChecked(box, isRadio || !before);
  return (isKept) => {
    if (!isKept) setChecked(before ?? box, before !== undefined);
    if (!isKept || !box.isConnected || (isRadio && before === box)) return;
    fireEvent(box, new Event('input', { bubbles: true, composed: true }));
    fireEvent(box, new Event('change', { bubbles: true }));
  };
}

/** A user's click has an empty stack beneath it, so microtasks run between its listeners. */
export function click(target: Element, byUser: boolean, detail = Number(byUser)): void {
  const actors = /^(a|button|input|label|select|summary|textarea)$/;
  const actor = deepAncestry(target)
    .filter(isElement)
    .find(({ localName }) => actors.test(localName));
  if (actor && isDisabled(actor)) return;
  const isBox = actor?.localName === 'input' && controls().isCheckable(actor);
  const finish = isBox ? toggle(actor, byUser ? fireFromTask : fire) : undefined;
  const event = new PointerEvent('click', { ...userEvent, detail, which: 1, pointerType: detail ? 'mouse' : '' });
  const isKept = (byUser ? fireFromTask : dispatch)(target, event);
  if (finish) finish(isKept);
  else if (isKept && actor) activate(actor, byUser);
}
