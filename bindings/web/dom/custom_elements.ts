// https://html.spec.whatwg.org/#custom-elements-api
import { tagClasses } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';
import { type Document, document } from './document.ts';
import { attributeValues, type Element, ElementName, HTML } from './element.ts';
import { HTMLElement } from './html_element.ts';
import { inDocument, type Node } from './node.ts';
import { customization, dropReactions, enqueue, type Run, reacting } from './reactions.ts';
import { deepSubtree, isElement, isInert, links } from './tree.ts';

type Constructor = (new () => HTMLElement) & { observedAttributes?: Iterable<string> };

interface Definition {
  name: string;
  type: Constructor;
  callbacks: Map<string, unknown>;
  observed: string[];
  /** The elements whose upgrade is running, the innermost last. Null once `super()` has taken one. */
  upgrading: (HTMLElement | null)[];
}

const callbackNames = ['connectedCallback', 'disconnectedCallback', 'adoptedCallback', 'attributeChangedCallback'];
const byName = new Map<string, Definition>();
const byType = new Map<unknown, Definition>();
const awaited = new Map<string, PromiseWithResolvers<Constructor>>();
/** Null while an element's upgrade runs, and after it has failed. */
const definitions = new WeakMap<Element, Definition | null>();

const isCustomName = (name: string) => /^[a-z][^\sA-Z/>]*$/.test(name) && name.includes('-');

export const isDefined = (element: Element): boolean =>
  element.namespaceURI !== HTML || !isCustomName(element.localName) || Boolean(definitions.get(element));

/** What `super()` gives the constructor of a custom element. */
export function elementFor(type: unknown): HTMLElement {
  const definition = byType.get(type);
  if (!definition) throw new TypeError('Illegal constructor');
  const { upgrading, name } = definition;
  const old = upgrading.at(-1);
  if (old === null) throw new TypeError('This instance is already constructed');
  if (old) {
    upgrading[upgrading.length - 1] = null;
    return Object.setPrototypeOf(old, definition.type.prototype);
  }
  const element = inDocument(Reflect.construct(HTMLElement, [new ElementName(name)], definition.type), document);
  definitions.set(element, definition);
  return element;
}

function react(element: Element, { callbacks, observed }: Definition, name: string, args: unknown[]): void {
  const callback = callbacks.get(name);
  if (typeof callback !== 'function') return;
  if (name === 'attributeChangedCallback' && !observed.includes(args[0] as string)) return;
  enqueue(element, () => callback.apply(element, args));
}

// https://html.spec.whatwg.org/#concept-upgrade-an-element
function upgrade(element: HTMLElement, definition: Definition): void {
  if (definitions.has(element)) return;
  definitions.set(element, null);
  // They wait behind the constructor, in the queue that this upgrade came from.
  reacting(() => {
    for (const [name, value] of element[attributeValues]) {
      react(element, definition, 'attributeChangedCallback', [name, null, value, null]);
    }
    if (element[links].isConnected) react(element, definition, 'connectedCallback', []);
  }, null);
  definition.upgrading.push(element);
  try {
    if (new definition.type() !== element) throw new TypeError('The constructor returned another object.');
    definitions.set(element, definition);
  } finally {
    definition.upgrading.pop();
    if (!definitions.get(element)) dropReactions(element);
  }
}

function tryUpgrade(element: Element): void {
  const definition = byName.get(element.localName);
  if (!definition || definitions.has(element) || element.namespaceURI !== HTML || isInert(element)) return;
  enqueue(element, () => upgrade(element as HTMLElement, definition));
}

/** A constructor that fails is reported, and leaves a plain element. */
function construct(owner: Document, name: string, run: Run): Element | undefined {
  const definition = byName.get(name);
  if (!definition || isInert(owner)) return undefined;
  let element: Element | undefined;
  run(() => {
    const made = new definition.type();
    if (made[attributeValues].size > 0 || made[links].first || made[links].parent) {
      throw new DOMException('The result must not have attributes, children or a parent.', 'NotSupportedError');
    }
    element = made;
  });
  if (!element) {
    element = new HTMLElement(new ElementName(name));
    definitions.set(element, null);
  }
  return inDocument(element, owner);
}

function notify(element: Element, callback: string, ...args: unknown[]): void {
  const definition = definitions.get(element);
  if (definition) react(element, definition, callback, args);
}

const notAName = (name: string) => new DOMException(`"${name}" is not a valid custom element name`, 'SyntaxError');

export class CustomElementRegistry {
  define(name: string, type: Constructor, options?: { extends?: string }): void {
    if (typeof type !== 'function') throw new TypeError("parameter 2 is not of type 'Function'.");
    if (!isCustomName(name)) throw notAName(name);
    if (byName.has(name) || byType.has(type)) {
      const which = byName.has(name) ? `the name "${name}"` : 'this constructor';
      throw new DOMException(`${which} has already been used with this registry`, 'NotSupportedError');
    }
    if (options?.extends) throw unsupported('A custom element that extends a built-in one');
    const callbacks = new Map(callbackNames.map((each) => [each, type.prototype[each]]));
    const observed = callbacks.get('attributeChangedCallback') ? [...(type.observedAttributes ?? [])] : [];
    const definition = { name, type, callbacks, observed, upgrading: [] };
    byName.set(name, definition);
    byType.set(type, definition);
    Object.assign(customization, { construct, tryUpgrade, notify });
    reacting(() => {
      for (const element of deepSubtree(document).filter(isElement))
        if (element.localName === name) tryUpgrade(element);
      awaited.get(name)?.resolve(type);
    });
  }
  get(name: string): Constructor | undefined {
    return byName.get(name)?.type;
  }
  getName(type: Constructor): string | null {
    return byType.get(type)?.name ?? null;
  }
  whenDefined(name: string): Promise<Constructor> {
    if (!isCustomName(name)) return Promise.reject(notAName(name));
    const definition = byName.get(name);
    if (definition) return Promise.resolve(definition.type);
    const pending = awaited.get(name) ?? Promise.withResolvers();
    awaited.set(name, pending);
    return pending.promise;
  }
  upgrade(root: Node): void {
    reacting(() => deepSubtree(root).filter(isElement).forEach(tryUpgrade));
  }
}

tagClasses(CustomElementRegistry);
export const customElements = new CustomElementRegistry();
