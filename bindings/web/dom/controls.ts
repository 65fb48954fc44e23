// Form controls: https://html.spec.whatwg.org/#forms.
import { fire } from '../../common/event_target.ts';
import { tagClasses } from '../../common/properties.ts';
import { staticList } from './collections.ts';
import type { Document } from './document.ts';
import { type Element, reflect } from './element.ts';
import { HTMLElement } from './html_element.ts';
import { type Node, shallowCopy } from './node.ts';
import { elementsWhere, elementWithId } from './parent_node.ts';
import { announce, attributeChanged, connected, elementsBelow, rootOf } from './tree.ts';

const forms = () => require('./forms.ts') as typeof import('./forms.ts');

/** What a script or the user has made of a control. Frameworks replace `value` and `checked`, and the user bypasses that. */
interface State {
  value?: string;
  checked?: boolean;
  selection?: [start: number, end: number];
  customError?: string;
}

const states = new WeakMap<Element, State>();
export const stateOf = (control: Element): State => states.get(control) ?? {};

export function changeState(control: Element, changes: State): void {
  states.set(control, { ...stateOf(control), ...changes });
  announce({ type: 'state', target: control });
}

export function typeOf(control: Element): string {
  const type = control.getAttribute('type')?.toLowerCase();
  if (control.localName === 'button') return type === 'button' || type === 'reset' ? type : 'submit';
  return control.localName === 'input' ? type || 'text' : control.localName;
}

export const isCheckable = (element: Element): boolean => /^(checkbox|radio)$/.test(typeOf(element));
export const isTextField = (element: Element): boolean =>
  /^(text|textarea|search|email|url|tel|password|number)$/.test(typeOf(element));

export function textOf(field: Element): string {
  const written = field.localName === 'textarea' ? field.textContent : field.getAttribute('value');
  return stateOf(field).value ?? written ?? (isCheckable(field) ? 'on' : '');
}

export const isChecked = (box: Element): boolean => stateOf(box).checked ?? box.hasAttribute('checked');

export function formOf(control: Element): HTMLFormElement | null {
  const id = control.getAttribute('form');
  const form = id === null ? control.closest('form') : elementWithId(rootOf(control), id);
  return form instanceof HTMLFormElement ? form : null;
}

/** The radio buttons of which one can be checked, or else the box alone. */
export function groupOf(box: Element): Element[] {
  const name = typeOf(box) === 'radio' && box.getAttribute('name');
  const isFellow = (other: Element) =>
    typeOf(other) === 'radio' && other.getAttribute('name') === name && formOf(other) === formOf(box);
  return [...new Set([box, ...(name ? elementsBelow(rootOf(box)).filter(isFellow) : [])])];
}

export function setChecked(box: Element, checked: boolean): void {
  for (const each of checked ? groupOf(box) : [box]) changeState(each, { checked: checked && each === box });
}

/** A control is a property of its form, by its name and by its id. */
function exposeOnForm(control: Element): void {
  const form = formOf(control);
  for (const name of [control.getAttribute('name'), control.getAttribute('id')]) {
    if (!form || !name || name === 'elements') continue;
    Object.defineProperty(form, name, { configurable: true, get: () => form.elements.namedItem(name) ?? undefined });
  }
}

class Control extends HTMLElement {
  get form(): HTMLFormElement | null {
    return formOf(this);
  }
  get labels() {
    const isOwn = (label: Element) => label instanceof HTMLLabelElement && label.control === this;
    return staticList(elementsBelow(rootOf(this)).filter(isOwn));
  }
  get type(): string {
    return typeOf(this);
  }
  set type(type: string) {
    this.setAttribute('type', type);
  }

  setCustomValidity(message: string): void {
    states.set(this, { ...stateOf(this), customError: `${message}` });
  }
  checkValidity(): boolean {
    return forms().validate([this], fire);
  }
  reportValidity(): boolean {
    return this.checkValidity();
  }

  [connected](): void {
    super[connected]();
    exposeOnForm(this);
  }
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (this.isConnected && (name === 'name' || name === 'id')) exposeOnForm(this);
  }
}

export const selectionOf = (field: Element): [number, number] =>
  stateOf(field).selection ?? [textOf(field).length, textOf(field).length];

class Field extends Control {
  get selectionStart(): number {
    return selectionOf(this)[0];
  }
  set selectionStart(start: number) {
    this.setSelectionRange(start, Math.max(start, this.selectionEnd));
  }
  get selectionEnd(): number {
    return selectionOf(this)[1];
  }
  set selectionEnd(end: number) {
    this.setSelectionRange(this.selectionStart, end);
  }

  setSelectionRange(start: number, end: number): void {
    const last = Math.min(end, textOf(this).length);
    states.set(this, { ...stateOf(this), selection: [Math.min(start, last), last] });
  }
  select(): void {
    this.setSelectionRange(0, Number.POSITIVE_INFINITY);
  }

  [shallowCopy](document: Document): Node {
    const copy = super[shallowCopy](document) as Element;
    states.set(copy, stateOf(this));
    return copy;
  }
}

function setValue(field: Element, given: unknown): void {
  const value = given === null ? '' : `${given}`;
  if (/^(checkbox|radio|hidden|submit|reset|button)$/.test(typeOf(field))) field.setAttribute('value', value);
  else changeState(field, value === textOf(field) ? { value } : { value, selection: undefined });
}

export class HTMLInputElement extends Field {
  indeterminate = false;

  get value(): string {
    return textOf(this);
  }
  set value(value: unknown) {
    setValue(this, value);
  }
  get valueAsNumber(): number {
    return Number.parseFloat(textOf(this));
  }
  get checked(): boolean {
    return isChecked(this);
  }
  set checked(checked: unknown) {
    setChecked(this, Boolean(checked));
  }
}

export class HTMLTextAreaElement extends Field {
  get value(): string {
    return textOf(this);
  }
  set value(value: unknown) {
    setValue(this, value);
  }
  get defaultValue(): string {
    return this.textContent;
  }
  set defaultValue(text: string) {
    this.textContent = text;
  }
}

export class HTMLButtonElement extends Control {}

const isPicked = (option: Element) => stateOf(option).checked ?? option.hasAttribute('selected');
const optionsOf = (select: Element) => elementsBelow(select).filter((each) => each instanceof HTMLOptionElement);

function selectedIn(select: Element): HTMLOptionElement[] {
  const options = optionsOf(select);
  const picked = options.filter(isPicked);
  if (select.hasAttribute('multiple') || stateOf(select).checked === false) return picked;
  return picked.length > 0 ? picked.slice(-1) : options.filter((each) => !each.hasAttribute('disabled')).slice(0, 1);
}

function pick(select: Element, picked: Element | undefined): void {
  for (const option of optionsOf(select)) changeState(option, { checked: option === picked });
  changeState(select, { checked: picked !== undefined });
}

export class HTMLOptionElement extends HTMLElement {
  get text(): string {
    return this.textContent.trim().replace(/\s+/g, ' ');
  }
  get value(): string {
    return this.getAttribute('value') ?? this.text;
  }
  set value(value: string) {
    this.setAttribute('value', value);
  }
  get selected(): boolean {
    const select = this.closest('select');
    return select ? selectedIn(select).includes(this) : isPicked(this);
  }
  set selected(selected: unknown) {
    const select = this.closest('select:not([multiple])');
    if (select && selected) pick(select, this);
    else changeState(this, { checked: Boolean(selected) });
  }
}

export class HTMLSelectElement extends Control {
  get type(): string {
    return this.hasAttribute('multiple') ? 'select-multiple' : 'select-one';
  }
  get options() {
    return elementsWhere(this, (element) => element instanceof HTMLOptionElement);
  }
  get length(): number {
    return optionsOf(this).length;
  }
  get selectedOptions() {
    return staticList(selectedIn(this));
  }
  get selectedIndex(): number {
    return optionsOf(this).indexOf(selectedIn(this)[0]);
  }
  set selectedIndex(index: number) {
    pick(this, optionsOf(this)[index]);
  }
  get value(): string {
    return selectedIn(this)[0]?.value ?? '';
  }
  set value(value: unknown) {
    pick(
      this,
      optionsOf(this).find((option) => option.value === `${value}`),
    );
  }
}

export class HTMLLabelElement extends HTMLElement {
  get control(): Element | null {
    const id = this.getAttribute('for');
    const candidates = id === null ? elementsBelow(this) : [elementWithId(rootOf(this), id)];
    return candidates.find((each) => each instanceof Control && typeOf(each) !== 'hidden') ?? null;
  }
}

export const controlsOf = (form: Element): Element[] =>
  elementsBelow(rootOf(form)).filter((each) => each instanceof Control && formOf(each) === form);

export class HTMLFormElement extends HTMLElement {
  get elements() {
    const controls = controlsOf(this);
    const named = new Map<string, object>();
    for (const name of controls.flatMap((each) => [each.getAttribute('name'), each.getAttribute('id')])) {
      const all = controls.filter((each) => each.getAttribute('name') === name || each.getAttribute('id') === name);
      const checked = all.find(isChecked);
      const list = Object.assign(staticList(all), { value: checked ? textOf(checked) : '' });
      if (name && name !== 'length') named.set(name, all.length > 1 ? list : all[0]);
    }
    return Object.assign(staticList(controls), Object.fromEntries(named), {
      namedItem: (name: string) => named.get(name) ?? null,
    });
  }

  requestSubmit(submitter: Element | null = null): void {
    forms().submit(this, submitter, fire);
  }
  reset(): void {
    forms().reset(this, fire);
  }
  checkValidity(): boolean {
    return forms().validate(controlsOf(this), fire);
  }
  reportValidity(): boolean {
    return this.checkValidity();
  }
}

reflect(Control, 'name disabled? formAction@ formMethod');
reflect(Field, 'autocomplete maxLength=-1 minLength=-1');
reflect(HTMLInputElement, 'size=20 src@');
reflect(HTMLTextAreaElement, 'cols=20 rows=2');
reflect(HTMLSelectElement, 'autocomplete size=0');
reflect(HTMLFormElement, 'action@ method=get enctype autocomplete');
tagClasses(HTMLInputElement, HTMLTextAreaElement, HTMLButtonElement, HTMLOptionElement, HTMLSelectElement);
tagClasses(HTMLLabelElement, HTMLFormElement);
