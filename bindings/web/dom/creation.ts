// Which class an element gets: https://dom.spec.whatwg.org/#concept-create-element.
import { detailOf } from 'native:surface';
import { tagClasses } from '../../common/properties.ts';
import type { Document } from './document.ts';
import { Element, ElementName, HTML, reflect } from './element.ts';
import { HTMLElement } from './html_element.ts';
import { inDocument } from './node.ts';
import { customization } from './reactions.ts';

type ElementClass = new (name: ElementName) => Element;

const foreign = () => require('./foreign_elements.ts') as typeof import('./foreign_elements.ts');

const SVG = 'http://www.w3.org/2000/svg';
const MATHML = 'http://www.w3.org/1998/Math/MathML';

export class HTMLHtmlElement extends HTMLElement {}
export class HTMLHeadElement extends HTMLElement {}
export class HTMLBodyElement extends HTMLElement {}
export class HTMLDivElement extends HTMLElement {}

/** What the recorded names cannot tell: that these properties of classes that we lack stand for attributes. */
const reflected: Record<string, string> = {
  HTMLAreaElement: 'href@',
  HTMLAudioElement: 'src@ muted? preload',
  HTMLBaseElement: 'href@',
  HTMLCanvasElement: 'width=300 height=150',
  HTMLLIElement: 'value=0',
  HTMLOListElement: 'start=1',
  HTMLProgressElement: 'value=0 max=1',
  HTMLSourceElement: 'src@ width=0 height=0',
  HTMLTableCellElement: 'colSpan=1 rowSpan=1 scope',
  HTMLVideoElement: 'src@ muted? preload width=0 height=0',
};

/** One of ours, or a class with placeholders for its members. */
function classNamed(name: string): ElementClass {
  const { valueAt } = require('../../surface/owners.ts') as typeof import('../../surface/owners.ts');
  const type = valueAt(name, name, true) as ElementClass;
  if (reflected[name]) reflect(type, reflected[name]);
  return type;
}

function svgClassName(tag: string): string {
  const name = tag.replace(/^(svg|fe|ts|mp|.)/, (start) => start.toUpperCase());
  return detailOf('globalThis', `SVG${name}Element`) ? `SVG${name}Element` : 'SVGElement';
}

/** The constructor to run, and the class whose prototype the element gets. */
function classesFor(tag: string, namespace: string | null): [ElementClass, ElementClass] {
  if (namespace === SVG) return [foreign().SVGElement, classNamed(svgClassName(tag))];
  if (namespace === MATHML) return [foreign().MathMLElement, foreign().MathMLElement];
  if (namespace !== HTML) return [Element, Element];
  const name = detailOf('elements', tag);
  const type = name ? classNamed(name) : HTMLElement;
  return [Object.prototype.isPrototypeOf.call(HTMLElement, type) ? type : HTMLElement, type];
}

const classes = new Map<string, [ElementClass, ElementClass]>(
  Object.entries({ html: HTMLHtmlElement, head: HTMLHeadElement, body: HTMLBodyElement, div: HTMLDivElement }).map(
    ([tag, type]) => [`${tag} ${HTML}`, [type, type]],
  ),
);

/** A custom element is upgraded once the DOM call that is in progress ends. */
export function createElement(document: Document, tag: string, namespace: string | null = HTML): Element {
  const key = `${tag} ${namespace}`;
  const found = classes.get(key) ?? classesFor(tag, namespace);
  classes.set(key, found);
  const element = inDocument(Reflect.construct(found[0], [new ElementName(tag, namespace)], found[1]), document);
  customization.tryUpgrade?.(element);
  return element;
}

tagClasses(HTMLHtmlElement, HTMLHeadElement, HTMLBodyElement, HTMLDivElement);
