// Elements that do a little of their own, and load nothing.
import { cancelTask, queueTask } from 'native:web';
import { tagClasses } from '../../common/properties.ts';
import { fireFromTask } from '../callbacks.ts';
import { inertDocument } from './document.ts';
import { type Element, reflect } from './element.ts';
import { HTMLElement } from './html_element.ts';
import { container, inDocument } from './node.ts';
import { DocumentFragment } from './parent_node.ts';
import { attributeChanged } from './tree.ts';

const events = () => require('../events.ts') as typeof import('../events.ts');

export class HTMLAnchorElement extends HTMLElement {
  declare href: string;

  toString(): string {
    return this.href;
  }
}

for (const part of ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const) {
  Object.defineProperty(HTMLAnchorElement.prototype, part, {
    configurable: true,
    get(this: HTMLAnchorElement) {
      return URL.parse(this.href)?.[part] ?? '';
    },
  });
}

export class HTMLTemplateElement extends HTMLElement {
  readonly #content = inDocument(new DocumentFragment(), inertDocument());

  get content(): DocumentFragment {
    return this.#content;
  }
  get [container](): DocumentFragment {
    return this.#content;
  }
}

const pendingToggles = new WeakMap<Element, { task: number; oldState: string }>();

/** Changes that come before the event are merged: https://html.spec.whatwg.org/#queue-a-details-toggle-event-task */
export function queueToggle(element: Element, isOpen: boolean): void {
  const pending = pendingToggles.get(element);
  if (pending) cancelTask(pending.task);
  const oldState = pending?.oldState ?? (isOpen ? 'closed' : 'open');
  const task = queueTask('toggle', () => {
    pendingToggles.delete(element);
    fireFromTask(element, new (events().ToggleEvent)('toggle', { oldState, newState: isOpen ? 'open' : 'closed' }));
  });
  pendingToggles.set(element, { task, oldState });
}

export class HTMLDetailsElement extends HTMLElement {
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (name === 'open' && this.hasAttribute('open') !== (oldValue !== null)) queueToggle(this, oldValue === null);
  }
}

reflect(HTMLAnchorElement, 'href@');
reflect(HTMLDetailsElement, 'open?');
tagClasses(HTMLAnchorElement, HTMLTemplateElement, HTMLDetailsElement);
