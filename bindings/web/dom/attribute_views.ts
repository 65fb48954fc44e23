// classList, dataset and style: objects that read and write an element's attributes.
import { tagClasses } from '../../common/properties.ts';
import type { Element } from './element.ts';

const dashed = (name: string) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const camelCased = (name: string) => name.replace(/-([a-z])/g, (_, letter: string) => letter.toUpperCase());

export class DOMTokenList {
  readonly #element: Element;

  constructor(element: Element) {
    this.#element = element;
  }

  #tokens(): Set<string> {
    return new Set(this.value.match(/\S+/g));
  }
  #store(tokens: string[]): void {
    if (tokens.length > 0 || this.#element.hasAttribute('class')) this.value = [...new Set(tokens)].join(' ');
  }

  get value(): string {
    return this.#element.getAttribute('class') ?? '';
  }
  set value(text: string) {
    this.#element.setAttribute('class', text);
  }
  get length(): number {
    return this.#tokens().size;
  }
  item(index: number): string | null {
    return [...this][index] ?? null;
  }
  contains(token: string): boolean {
    return this.#tokens().has(token);
  }
  add(...tokens: string[]): void {
    this.#store([...this, ...tokens]);
  }
  remove(...tokens: string[]): void {
    this.#store([...this].filter((token) => !tokens.includes(token)));
  }
  toggle(token: string, force = !this.contains(token)): boolean {
    if (force && !this.contains(token)) this.add(token);
    if (!force && this.contains(token)) this.remove(token);
    return Boolean(force);
  }
  replace(old: string, token: string): boolean {
    if (!this.contains(old)) return false;
    this.#store([...this].map((each) => (each === old ? token : each)));
    return true;
  }
  forEach(callback: (token: string, index: number) => void): void {
    [...this].forEach(callback);
  }
  toString(): string {
    return this.value;
  }
  [Symbol.iterator](): Iterator<string> {
    return this.#tokens().values();
  }
}

export function datasetOf(element: Element): Record<string, string | undefined> {
  const attribute = (key: string | symbol) => `data-${dashed(key.toString())}`;
  const has = (_: object, key: string | symbol) => element.hasAttribute(attribute(key));
  const get = (plain: object, key: string | symbol) => element.getAttribute(attribute(key)) ?? Reflect.get(plain, key);
  return new Proxy(
    {},
    {
      has,
      get,
      set(_, key, value) {
        element.setAttribute(attribute(key), value);
        return true;
      },
      deleteProperty(_, key) {
        element.removeAttribute(attribute(key));
        return true;
      },
      ownKeys: () =>
        element.getAttributeNames().flatMap((name) => (name.startsWith('data-') ? camelCased(name.slice(5)) : [])),
      getOwnPropertyDescriptor: (plain, key) =>
        has(plain, key) ? { value: get(plain, key), enumerable: true, configurable: true, writable: true } : undefined,
    },
  );
}

/** Values stay as they were written. */
export function parseDeclarations(text: string): Map<string, string> {
  const declarations = text.matchAll(/([\w-]+)\s*:((?:\([^)]*\)|[^;])+)/g);
  return new Map(Array.from(declarations, ([, name, value]) => [name, value.trim()]));
}

export function declarationsOf(element: Element): Map<string, string> {
  const text = element.getAttribute('style');
  return text ? parseDeclarations(text) : new Map();
}

function storeDeclarations(element: Element, declarations: Map<string, string>): void {
  element.setAttribute('style', Array.from(declarations, ([name, value]) => `${name}: ${value};`).join(' '));
}

export class CSSStyleDeclaration {
  readonly #element: Element;

  constructor(element: Element) {
    this.#element = element;
  }

  get length(): number {
    return declarationsOf(this.#element).size;
  }
  get cssText(): string {
    return this.#element.getAttribute('style') ?? '';
  }
  set cssText(text: string) {
    storeDeclarations(this.#element, parseDeclarations(`${text ?? ''}`));
  }
  getPropertyValue(name: string): string {
    return declarationsOf(this.#element).get(name) ?? '';
  }
  setProperty(name: string, value: unknown): void {
    const text = `${value ?? ''}`.trim();
    const declarations = declarationsOf(this.#element);
    if (text === (declarations.get(name) ?? '')) return;
    if (text === '') declarations.delete(name);
    else declarations.set(name, text);
    storeDeclarations(this.#element, declarations);
  }
  removeProperty(name: string): string {
    const old = this.getPropertyValue(name);
    this.setProperty(name, '');
    return old;
  }
}

/** What libraries test for, before they try a vendor's prefix. */
const commonProperties = /^(animation|transition|transform|filter|opacity|color|display|width|height|background)/;

// Any name that the class lacks is a CSS property: lookups end at this proxy, with the declaration as receiver.
Object.setPrototypeOf(
  CSSStyleDeclaration.prototype,
  new Proxy(
    {},
    {
      get: (plain, key, style: CSSStyleDeclaration) =>
        typeof key === 'symbol' || key in plain ? Reflect.get(plain, key) : style.getPropertyValue(dashed(key)),
      has: (plain, key) => key in plain || (typeof key === 'string' && commonProperties.test(key)),
      set(_, key, value, style: CSSStyleDeclaration) {
        style.setProperty(dashed(key.toString()), value);
        return true;
      },
    },
  ),
);
tagClasses(DOMTokenList, CSSStyleDeclaration);
