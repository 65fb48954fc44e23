// Attributes as objects, and their namespaces: https://dom.spec.whatwg.org/#interface-attr.
import { tagClasses } from '../../common/properties.ts';
import { Collection, liveList } from './collections.ts';
import type { Element } from './element.ts';

const prefixes = new Map([
  ['http://www.w3.org/1999/xlink', 'xlink'],
  ['http://www.w3.org/XML/1998/namespace', 'xml'],
]);

/** A namespace is kept as its usual prefix. */
export function wholeName(namespace: string | null, name: string): string {
  const prefix = prefixes.get(namespace ?? '');
  return prefix && !name.includes(':') ? `${prefix}:${name}` : `${name}`;
}

export class Attr {
  readonly ownerElement: Element;
  readonly name: string;

  constructor(ownerElement: Element, name: string) {
    this.ownerElement = ownerElement;
    this.name = name;
  }

  get nodeName(): string {
    return this.name;
  }
  get localName(): string {
    return this.namespaceURI ? this.name.replace(/^\w+:/, '') : this.name;
  }
  get namespaceURI(): string | null {
    return [...prefixes].find(([, prefix]) => this.name.startsWith(`${prefix}:`))?.[0] ?? null;
  }
  get nodeValue(): string {
    return this.value;
  }
  get value(): string {
    return this.ownerElement.getAttribute(this.name) ?? '';
  }
  set value(value: string) {
    this.ownerElement.setAttribute(this.name, value);
  }
}

export class NamedNodeMap extends Collection<Attr> {
  getNamedItem(name: string): Attr | null {
    return [...this].find((attribute) => attribute.name === name) ?? null;
  }
}

export const attributesOf = (element: Element) =>
  liveList(NamedNodeMap, () => element.getAttributeNames().map((name) => new Attr(element, name)));

tagClasses(Attr, NamedNodeMap);
