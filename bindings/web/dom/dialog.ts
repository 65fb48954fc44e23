// https://html.spec.whatwg.org/#the-dialog-element
import { atRenderStep, queueTask } from 'native:web';
import { Event } from '../../common/event.ts';
import { fire } from '../../common/event_target.ts';
import { tagClasses } from '../../common/properties.ts';
import { type Fire, fireFromTask } from '../callbacks.ts';
import { ToggleEvent } from '../events.ts';
import { quirks } from '../quirks.ts';
import { changeAttribute, type Element, reflect } from './element.ts';
import { focusOn, isFocusable, moveFocus } from './focus.ts';
import { HTMLElement } from './html_element.ts';
import { queueToggle } from './html_elements.ts';
import { deepSubtree, disconnected, isElement } from './tree.ts';
import { attention } from './tree_scope.ts';

const focusedBefore = new WeakMap<Element, Element | null>();

function leaveTopLayer(dialog: Element): void {
  attention.modals = attention.modals.filter((other) => other !== dialog);
}

function open(dialog: HTMLDialogElement, isModal: boolean): void {
  if (dialog.open && attention.modals.includes(dialog) === isModal) return;
  if (dialog.open || (isModal && !dialog.isConnected)) {
    throw new DOMException(`The dialog is ${dialog.open ? 'already open' : 'not in a document'}.`, 'InvalidStateError');
  }
  const opening = new ToggleEvent('beforetoggle', { oldState: 'closed', newState: 'open', cancelable: true });
  if (!fire(dialog, opening) || dialog.open) return;
  queueToggle(dialog, true);
  changeAttribute(dialog, 'open', '');
  if (isModal) attention.modals.push(dialog);
  focusedBefore.set(dialog, attention.focused);
  const candidates = deepSubtree(dialog).slice(1).filter(isElement).filter(isFocusable);
  focusOn(candidates.find((element) => element.hasAttribute('autofocus')) ?? candidates[0] ?? dialog, fire);
}

export function closeDialog(dialog: HTMLDialogElement, result: unknown, fireEvent: Fire): void {
  if (!dialog.open) return;
  fireEvent(dialog, new ToggleEvent('beforetoggle', { oldState: 'open', newState: 'closed' }));
  if (!dialog.open) return;
  queueToggle(dialog, false);
  changeAttribute(dialog, 'open', null);
  leaveTopLayer(dialog);
  if (result !== undefined) dialog.returnValue = `${result}`;
  const before = focusedBefore.get(dialog);
  if (before) moveFocus(before, fireEvent);
  const announce = () => fireFromTask(dialog, new Event('close'));
  // DEPARTURE: the standard queues a task.
  if (quirks.closesDialogInFrame) atRenderStep('animation', announce);
  else queueTask('toggle', announce);
}

export function cancelDialog(dialog: HTMLDialogElement, result: unknown, fireEvent: Fire): void {
  if (dialog.open && fireEvent(dialog, new Event('cancel', { cancelable: true })))
    closeDialog(dialog, result, fireEvent);
}

export class HTMLDialogElement extends HTMLElement {
  declare open: boolean;
  returnValue = '';

  show(): void {
    open(this, false);
  }
  showModal(): void {
    open(this, true);
  }
  close(result?: unknown): void {
    closeDialog(this, result, fire);
  }
  requestClose(result?: unknown): void {
    cancelDialog(this, result, fire);
  }

  [disconnected](): void {
    leaveTopLayer(this);
  }
}

reflect(HTMLDialogElement, 'open?');
tagClasses(HTMLDialogElement);
