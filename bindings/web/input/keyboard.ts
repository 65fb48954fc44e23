// The user's key, and what the browser does with it.
import { runCallback } from 'native:web';
import { fire, listenersOf } from '../../common/event_target.ts';
import { noteGap } from '../../common/notices.ts';
import { type Fire, fireFromTask } from '../callbacks.ts';
import { click, userEvent } from '../dom/activation.ts';
import {
  changeState,
  controlsOf,
  formOf,
  isCheckable,
  isTextField,
  selectionOf,
  textOf,
  typeOf,
} from '../dom/controls.ts';
import type { HTMLDialogElement } from '../dom/dialog.ts';
import { document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { commitEdit, editing, isFocusable, moveFocus } from '../dom/focus.ts';
import type { HTMLElement } from '../dom/html_element.ts';
import { deepAncestry, deepSubtree, isElement } from '../dom/tree.ts';
import { attention } from '../dom/tree_scope.ts';
import { InputEvent, KeyboardEvent, TextEvent } from '../events.ts';
import { scope } from '../global_scope.ts';
import { quirks } from '../quirks.ts';

const forms = () => require('../dom/forms.ts') as typeof import('../dom/forms.ts');
const dialogs = () => require('../dom/dialog.ts') as typeof import('../dom/dialog.ts');

const keyCodes = new Map(
  Object.entries({
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Escape: 27,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
  }),
);

const editEvents = ['beforeinput', 'textInput', 'input'];

const focused = () => (attention.focused?.isConnected ? attention.focused : (document.body as Element));
const isButton = (element: Element) => /^(button|submit|reset|summary)$/.test(typeOf(element));

/** Null deletes. */
function applyEdit(field: Element, data: string | null, inputType: string, fireEvent: Fire): void {
  if (field.hasAttribute('readonly')) return;
  const init = { ...userEvent, data: data === '\n' ? null : data, inputType };
  if (!fireEvent(field, new InputEvent('beforeinput', init))) return;
  if (data !== null && !fireEvent(field, new TextEvent('textInput', { ...userEvent, data }))) return;
  const text = textOf(field);
  const [start, end] = selectionOf(field);
  const kept = data === null && start === end ? text.slice(0, start).replace(/.$/su, '') : text.slice(0, start);
  const before = kept + (data ?? '');
  const value = before + text.slice(end);
  if (value === text && data === null) return;
  if (editing.field !== field) Object.assign(editing, { field, textBefore: text });
  editing.text = value;
  changeState(field, { value, selection: [before.length, before.length] });
  fireEvent(field, new InputEvent('input', { ...init, cancelable: false }));
}

function edit(field: Element, data: string | null, inputType: string): void {
  const isHeard = (target: object) => editEvents.some((type) => listenersOf(target, type).length > 0);
  if (!quirks.editsInOneCallback || ![...deepAncestry(field), scope].some(isHeard)) {
    applyEdit(field, data, inputType, fireFromTask);
  } else {
    runCallback(() => applyEdit(field, data, inputType, fire), 'input listener');
  }
}

// https://html.spec.whatwg.org/#implicit-submission
function submitFrom(field: Element): void {
  commitEdit(fireFromTask);
  const form = formOf(field);
  const all = form ? controlsOf(form) : [];
  const button = all.find((control) => typeOf(control) === 'submit');
  if (button) click(button, true, 0);
  else if (form && all.filter(isTextField).length === 1) forms().submit(form, null, fireFromTask);
}

function focusNext(): void {
  const indexOf = (element: Element) => (element as HTMLElement).tabIndex;
  const all = deepSubtree(document).filter(isElement);
  const stops = all.filter((each) => each.localName !== 'dialog' && isFocusable(each) && indexOf(each) >= 0);
  if (stops.some((stop) => indexOf(stop) > 0)) noteGap('ignored', 'a tabindex above 0');
  moveFocus(stops.find((stop) => all.indexOf(stop) > all.indexOf(focused())) ?? null, fireFromTask);
}

function actOnKeyDown(key: string): void {
  const modal = attention.modals.at(-1) as HTMLDialogElement | undefined;
  if (key === 'Tab') focusNext();
  if (key === 'Escape' && modal) dialogs().cancelDialog(modal, undefined, fireFromTask);
  if (key === 'Backspace' && isTextField(focused())) edit(focused(), null, 'deleteContentBackward');
  if (key.startsWith('Arrow') && /^(select|radio|range|number)$/.test(typeOf(focused()))) {
    noteGap('ignored', 'choosing a value with the keyboard');
  }
}

function actOnKeyPress(key: string, target: Element): void {
  if ((target as HTMLElement).isContentEditable || target.localName === 'select') {
    noteGap('ignored', `typing in ${target.localName === 'select' ? 'a <select>' : 'an editable element'}`);
  } else if (key !== 'Enter') {
    if (isTextField(target)) edit(target, key, 'insertText');
  } else if (target.localName === 'textarea') {
    edit(target, '\n', 'insertLineBreak');
  } else if (isButton(target) || target.localName === 'a') {
    click(target, true, 0);
  } else if (target.localName === 'input') {
    const lineBreak = new InputEvent('beforeinput', { ...userEvent, inputType: 'insertLineBreak' });
    if (isTextField(target)) fireFromTask(target, lineBreak);
    submitFrom(target);
  }
}

export function press(name: string): void {
  const key = name === 'Space' ? ' ' : name;
  const code = /^[a-z]$/i.test(name) ? `Key${name.toUpperCase()}` : name.replace(/^\d$/, 'Digit$&');
  const isCharacter = [...key].length === 1;
  const keyCode = keyCodes.get(key) ?? (/^[a-z\d ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0);
  const charCode = isCharacter ? key.codePointAt(0) : keyCode;
  const send = (type: string, codes: object = { keyCode, which: keyCode }) =>
    fireFromTask(focused(), new KeyboardEvent(type, { ...userEvent, key, code, ...codes }));

  const first = focused();
  const goesOn = send('keydown');
  if (goesOn) actOnKeyDown(key);
  if (
    goesOn &&
    (isCharacter || key === 'Enter') &&
    send('keypress', { charCode, keyCode: charCode, which: charCode })
  ) {
    actOnKeyPress(key, focused());
  }
  const clicks = goesOn && key === ' ' && (isButton(first) || isCheckable(first));
  if (send('keyup') && clicks && focused() === first) click(first, true, 0);
}
