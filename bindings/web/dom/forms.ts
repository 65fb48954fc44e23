// Submitting, checking and resetting a form: https://html.spec.whatwg.org/#form-submission-algorithm.
import { Event } from '../../common/event.ts';
import { noteGap, notify } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import type { Fire } from '../callbacks.ts';
import { SubmitEvent } from '../events.ts';
import * as controls from './controls.ts';
import type { HTMLDialogElement } from './dialog.ts';
import type { Element } from './element.ts';
import { focusOn, isDisabled } from './focus.ts';
import { elementsBelow } from './tree.ts';

const { controlsOf, isCheckable, isChecked, textOf, typeOf } = controls;
const dialogs = () => require('./dialog.ts') as typeof import('./dialog.ts');

const valueOfControl = (control: Element) =>
  control instanceof controls.HTMLSelectElement ? control.value : textOf(control);

function isValid(control: Element): boolean {
  if (isDisabled(control)) return true;
  if (controls.stateOf(control).customError) return false;
  if (isCheckable(control)) return !control.hasAttribute('required') || controls.groupOf(control).some(isChecked);
  if (valueOfControl(control) === '') return !control.hasAttribute('required');
  const hasMoreRules = ['pattern', 'min', 'max', 'minlength'].some((name) => control.hasAttribute(name));
  if (hasMoreRules || /^(email|url)$/.test(typeOf(control))) noteGap('ignored', "the checking of a field's format");
  return true;
}

export function validate(all: Element[], fireEvent: Fire): boolean {
  const invalid = all.filter((control) => !isValid(control));
  for (const control of invalid) fireEvent(control, new Event('invalid', { cancelable: true }));
  return invalid.length === 0;
}

export function submit(form: Element, submitter: Element | null, fireEvent: Fire): void {
  if (!form.isConnected) return;
  const checks = !form.hasAttribute('novalidate') && !submitter?.hasAttribute('formnovalidate');
  if (checks && !validate(controlsOf(form), fireEvent)) {
    focusOn(controlsOf(form).find((control) => !isValid(control)) ?? form, fireEvent);
    return;
  }
  if (!fireEvent(form, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }))) return;
  if ((submitter?.getAttribute('formmethod') ?? form.getAttribute('method'))?.toLowerCase() === 'dialog') {
    const dialog = form.closest('dialog') as HTMLDialogElement | null;
    if (dialog) dialogs().closeDialog(dialog, submitter?.getAttribute('value') ?? undefined, fireEvent);
    return;
  }
  noteGap('ignored', 'the page that a form loads', 'Call preventDefault on the submit event.');
  notify('a form was submitted, which would load another page; this one goes on');
}

export function reset(form: Element, fireEvent: Fire): void {
  if (!fireEvent(form, new Event('reset', { bubbles: true, cancelable: true }))) return;
  for (const control of controlsOf(form).flatMap((each) => [each, ...elementsBelow(each)])) {
    controls.changeState(control, { value: undefined, checked: undefined, selection: undefined });
  }
}

/** Text alone, for which URLSearchParams has the same methods. */
export class FormData extends URLSearchParams {
  constructor(form?: Element, submitter?: Element) {
    super();
    for (const control of form ? controlsOf(form) : []) {
      const name = control.getAttribute('name');
      const isLeftOut = /^(submit|reset|button)$/.test(typeOf(control))
        ? control !== submitter
        : isCheckable(control) && !isChecked(control);
      if (name && !isLeftOut && !isDisabled(control)) this.append(name, valueOfControl(control));
    }
  }
}

tagClasses(FormData);
