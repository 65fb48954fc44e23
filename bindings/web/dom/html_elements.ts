// The elements that do something of their own, and the table that `createElement` picks a class from.

import { detailOf } from 'native:surface';
import { awaitReply, cancelTask, queueTask } from 'native:web';
import { Event } from '../../common/event.ts';
import { fire } from '../../common/event_target.ts';
import { noteGap } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';
import { fireFromTask } from '../callbacks.ts';
import type { BlankWindow } from './blank_window.ts';
import { type Element, HTMLElement, reflect } from './element.ts';
import { DocumentFragment } from './node.ts';
import { announce, attributeChanged, connected, disconnected } from './tree.ts';

const activation = () => require('./activation.ts') as typeof import('./activation.ts');
const events = () => require('../events.ts') as typeof import('../events.ts');
const resources = () => require('../resources.ts') as typeof import('../resources.ts');

const defaultValue = Symbol('defaultValue');

export class HTMLDivElement extends HTMLElement {}
export class HTMLBodyElement extends HTMLElement {}
export class HTMLAnchorElement extends HTMLElement {}
export class HTMLButtonElement extends HTMLElement {}
export class HTMLCanvasElement extends HTMLElement {}

export class HTMLInputElement extends HTMLElement {
  #value: string | undefined;
  #checked: boolean | undefined;

  get value(): string {
    return this.#value ?? this[defaultValue]();
  }
  set value(value: unknown) {
    this.#value = `${value ?? ''}`;
    announce({ type: 'state', target: this });
  }
  get checked(): boolean {
    return this.#checked ?? this.hasAttribute('checked');
  }
  set checked(checked: unknown) {
    this.#checked = Boolean(checked);
    announce({ type: 'state', target: this });
  }

  [defaultValue](): string {
    return this.getAttribute('value') ?? this.textContent;
  }
}

export class HTMLTextAreaElement extends HTMLInputElement {}

export class HTMLSelectElement extends HTMLInputElement {
  [defaultValue](): string {
    const option = this.querySelector('option[selected]') ?? this.querySelector('option');
    return option?.getAttribute('value') ?? option?.textContent ?? '';
  }
}

export class HTMLTemplateElement extends HTMLElement {
  readonly content = new DocumentFragment();
}

export class HTMLFormElement extends HTMLElement {
  requestSubmit(submitter: Element | null = null): void {
    activation().submit(this, submitter, fire);
  }
}

export class HTMLDetailsElement extends HTMLElement {
  #pending: { task: number; oldState: string } | undefined;
  declare open: boolean;

  // https://html.spec.whatwg.org/#queue-a-details-toggle-event-task
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (name !== 'open' || this.open === (oldValue !== null)) return;
    if (this.#pending) cancelTask(this.#pending.task);
    const oldState = this.#pending?.oldState ?? (this.open ? 'closed' : 'open');
    const task = queueTask('toggle', () => {
      this.#pending = undefined;
      fireFromTask(this, new (events().ToggleEvent)('toggle', { oldState, newState: this.open ? 'open' : 'closed' }));
    });
    this.#pending = { task, oldState };
  }
}

export class HTMLImageElement extends HTMLElement {
  #request: number | undefined;

  get complete(): boolean {
    return this.#request === undefined;
  }

  // Nothing is decoded: an image loads if it has any bytes.
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (name === 'srcset') noteGap('ignored', "an image's srcset");
    if (name === 'loading' && this.getAttribute(name) === 'lazy') noteGap('ignored', 'the lazy loading of an image');
    if (name !== 'src') return;
    if (this.#request) cancelTask(this.#request);
    const { reply, resource } = resources().request(this.getAttribute('src') || 'data:,');
    this.#request = awaitReply(reply, () => {
      this.#request = undefined;
      fireFromTask(this, new Event(resource?.status === 200 && resource.body.length > 0 ? 'load' : 'error'));
    });
  }
}

/** Scripts that must not run on insertion: the parser's, and those that have run. */
export const startedScripts = new WeakSet<Element>();

export class HTMLScriptElement extends HTMLElement {
  get async(): boolean {
    return true;
  }
  set async(isAsync: unknown) {
    if (!isAsync) noteGap('ignored', 'async = false on a script', 'Insert each script when the last one has loaded.');
  }
  get text(): string {
    return this.textContent;
  }
  set text(text: string) {
    this.textContent = text;
  }

  [connected](): void {
    super[connected]();
    if (startedScripts.has(this) || !(this.hasAttribute('src') || this.firstChild)) return;
    startedScripts.add(this);
    (require('../scripts.ts') as typeof import('../scripts.ts')).runInserted(this);
  }
}

export class HTMLIFrameElement extends HTMLElement {
  #blank: BlankWindow | undefined;

  get contentWindow() {
    return this.#blank?.window ?? null;
  }
  get contentDocument() {
    return this.#blank?.document ?? null;
  }

  // https://html.spec.whatwg.org/#process-the-iframe-attributes: about:blank loads synchronously.
  [connected](): void {
    super[connected]();
    const { openBlankWindow } = require('./blank_window.ts') as typeof import('./blank_window.ts');
    this.#blank = openBlankWindow(this);
    fire(this, new Event('load'));
  }
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (this.#blank && (name === 'src' || name === 'srcdoc')) throw unsupported('Loading a page in an iframe');
  }
  [disconnected](): void {
    this.#blank?.close();
    this.#blank = undefined;
  }
}

const classes: Record<string, typeof HTMLElement> = {
  a: HTMLAnchorElement,
  body: HTMLBodyElement,
  button: HTMLButtonElement,
  canvas: HTMLCanvasElement,
  details: HTMLDetailsElement,
  div: HTMLDivElement,
  form: HTMLFormElement,
  iframe: HTMLIFrameElement,
  img: HTMLImageElement,
  input: HTMLInputElement,
  script: HTMLScriptElement,
  select: HTMLSelectElement,
  template: HTMLTemplateElement,
  textarea: HTMLTextAreaElement,
};

export function createElement(name: string): HTMLElement {
  const localName = `${name}`.toLowerCase();
  if (Object.hasOwn(classes, localName)) return new classes[localName](localName);
  // The others do nothing of their own, but have the members of their class.
  const className = detailOf('elements', localName);
  const { valueAt } = require('../../surface/owners.ts') as typeof import('../../surface/owners.ts');
  return Reflect.construct(
    HTMLElement,
    [localName],
    className ? (valueAt(className, className, true) as never) : HTMLElement,
  );
}

export function Image(): HTMLElement {
  return createElement('img');
}
Image.prototype = HTMLImageElement.prototype;

reflect(HTMLDetailsElement.prototype, [], ['open']);
reflect(HTMLScriptElement.prototype, [], ['defer']);
tagClasses(...Object.values(classes));
