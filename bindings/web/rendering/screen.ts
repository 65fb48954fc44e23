// What each paint shows, for traces and --paints: the text, classes and styles that differ from the last one.
import { write } from 'native:host';
import { hasProbes, pagePainted } from 'native:probes';
import { page, tracePaint } from 'native:web';
import { declarationsOf } from '../dom/attribute_views.ts';
import type { Document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { isElement } from '../dom/tree.ts';
import { outlineOf, textOf } from './outline.ts';
import { isShown, shownChildren } from './styles.ts';

type Look = Map<string, string>;

function lookOf(element: Element): Look {
  const shown = { text: textOf(element), class: element.getAttribute('class') };
  const quoted = Object.entries(shown).flatMap(([name, value]) =>
    value ? [[name, JSON.stringify(value)] as const] : [],
  );
  const look = new Map([...quoted, ...declarationsOf(element)]);
  if (Reflect.get(element, 'checked') === true) look.set('checked', 'true');
  if (element.hasAttribute('disabled')) look.set('disabled', 'true');
  return look;
}

function capture(element: Element | null, looks = new Map<Element, Look>()): Map<Element, Look> {
  if (!element || !isShown(element)) return looks;
  looks.set(element, lookOf(element));
  for (const child of shownChildren(element)) if (isElement(child)) capture(child, looks);
  return looks;
}

const nameOf = (element: Element) => (element.id ? `#${element.id}` : element.localName);

function describeChange(element: Element, before: Look = new Map(), after: Look): string[] {
  const names = [...new Set([...after.keys(), ...before.keys()])];
  const changed = names.filter((name) => before.get(name) !== after.get(name));
  const parts = changed.map((name) => `${name}: ${after.get(name) ?? 'unset'}`);
  return parts.length > 0 ? [`${nameOf(element)} { ${parts.join('; ')} }`] : [];
}

export class Screen {
  readonly #document: Document;
  #looks: Map<Element, Look>;

  constructor(document: Document) {
    this.#document = document;
    this.#looks = capture(document.documentElement);
  }

  update(): void {
    const before = this.#looks;
    const after = capture(this.#document.documentElement);
    this.#looks = after;
    if (page.isConfined && hasProbes()) pagePainted(JSON.stringify(outlineOf(this.#document)));
    const gone = [...before].filter(([element, look]) => !after.has(element) && look.size > 0);
    const changes = [
      ...gone.map(([element]) => `${nameOf(element)} gone`),
      ...[...after].flatMap(([element, look]) => describeChange(element, before.get(element), look)),
    ];
    if (changes.length === 0) return;
    tracePaint(...changes);
    if (page.paints) write(1, `[paint] ${changes.join(' ')}\n`);
  }
}
