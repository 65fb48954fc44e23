// Document, and the page's own one: https://html.spec.whatwg.org/#the-document-object.

import { isHidden, page } from 'native:web';
import { CustomEvent, Event } from '../../common/event.ts';
import { type EventTarget, listenersChanged, parentOf, runListener } from '../../common/event_target.ts';
import { notify } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';
import { isCalledByOwnCode } from '../callers.ts';
import { noteLateLoadListener, scope } from '../global_scope.ts';
import { noteListener } from '../missed_events.ts';
import { address } from '../origin.ts';
import { watchForPaints } from '../rendering/paint.ts';
import { Comment, DocumentType, Text } from './character_data.ts';
import { createElement } from './creation.ts';
import { type Element, HTML } from './element.ts';
import { copyOf, include, inDocument, type Node, shallowCopy } from './node.ts';
import { DocumentFragment, elementsWhere, elementWithId, ParentNode } from './parent_node.ts';
import { customization, reacting } from './reactions.ts';
import type { Filter } from './traversal.ts';
import { childrenOf, detach, insert, isElement, links, moveToDocument, nodeTypes } from './tree.ts';
import { attention, TreeScope } from './tree_scope.ts';

const markup = () => require('./markup.ts') as typeof import('./markup.ts');
const traversal = () => require('./traversal.ts') as typeof import('./traversal.ts');
const parser = () => require('./parser.ts') as typeof import('./parser.ts');

/** What the browser keeps while it loads a document. */
export const loading: unique symbol = Symbol('loading');

export interface Loading {
  readyState: string;
  currentScript: Element | null;
  /** Hands text to the parser, while a script that it runs may do so. */
  write?(text: string): void;
  /** Holds the load event back, until the function that it returns is called. */
  delayLoad?(blocksScripts?: boolean): () => void;
}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: `include` adds these members
export class Document extends ParentNode {
  readonly [loading]: Loading = { readyState: 'complete', currentScript: null };
  readonly #view: EventTarget | null;
  cookie = '';

  constructor(view: EventTarget | null = null) {
    super();
    this.#view = view;
    Object.assign(this[links], { document: this, isConnected: true });
  }

  #section(name: string): Element | null {
    const root = this.documentElement;
    return (
      (root &&
        childrenOf(root)
          .filter(isElement)
          .find(({ localName }) => localName === name)) ??
      null
    );
  }

  get nodeType(): number {
    return nodeTypes.DOCUMENT_NODE;
  }
  get nodeName(): string {
    return '#document';
  }
  get defaultView(): EventTarget | null {
    return this.#view;
  }
  get doctype(): Node | null {
    return childrenOf(this).find((node) => node instanceof DocumentType) ?? null;
  }
  get documentElement(): Element | null {
    return this.firstElementChild;
  }
  get scrollingElement(): Element | null {
    return this.documentElement;
  }
  get head(): Element | null {
    return this.#section('head');
  }
  get body(): Element | null {
    return this.#section('body');
  }
  set body(_replacement: unknown) {
    throw unsupported('Setting document.body');
  }
  get title(): string {
    return this.getElementsByTagName('title')[0]?.textContent.trim().replace(/\s+/g, ' ') ?? '';
  }
  set title(title: string) {
    const element = this.getElementsByTagName('title')[0] ?? this.head?.appendChild(createElement(this, 'title'));
    if (element) element.textContent = `${title}`;
  }
  get forms() {
    return this.getElementsByTagName('form');
  }
  get contentType(): string {
    return 'text/html';
  }
  get implementation() {
    return { createHTMLDocument: () => parser().parseDocument('<!doctype html>'), hasFeature: () => true };
  }
  get readyState(): string {
    return this[loading].readyState;
  }
  get currentScript(): Element | null {
    return this[loading].currentScript;
  }
  get fullscreenElement(): Element | null {
    return attention.fullscreen;
  }
  get hidden(): boolean {
    return isHidden();
  }
  get visibilityState(): string {
    return isHidden() ? 'hidden' : 'visible';
  }
  get location() {
    return (require('../navigation.ts') as typeof import('../navigation.ts')).location;
  }
  get URL(): string {
    return address.href;
  }

  hasFocus(): boolean {
    return !isHidden();
  }
  exitFullscreen(): Promise<void> {
    return (require('../rendering/viewport.ts') as typeof import('../rendering/viewport.ts')).setFullscreen(null);
  }
  getElementById(id: string): Element | null {
    return elementWithId(this, id) ?? noteNothingFound(this, `#${id}`);
  }
  getElementsByName(name: string) {
    return elementsWhere(this, (element) => element.getAttribute('name') === name);
  }
  createElement(name: string): Element {
    return this.createElementNS(HTML, `${name}`.toLowerCase());
  }
  createElementNS(namespace: string | null, name: string): Element {
    if (!/^[^\s\d<>/-][^\s<>/]*$/.test(name)) {
      throw new DOMException(`'${name}' is not a tag name.`, 'InvalidCharacterError');
    }
    const custom = namespace === HTML ? customization.construct?.(this, name, runListener) : undefined;
    return custom ?? createElement(this, name, namespace || null);
  }
  createTextNode(data: unknown): Text {
    return inDocument(new Text(`${data}`), this);
  }
  createComment(data: unknown): Comment {
    return inDocument(new Comment(`${data}`), this);
  }
  createDocumentFragment(): DocumentFragment {
    return inDocument(new DocumentFragment(), this);
  }
  importNode(node: Node, deep = false): Node {
    return reacting(() => copyOf(node, this, Boolean(deep)));
  }
  adoptNode(node: Node): Node {
    reacting(() => {
      detach(node);
      moveToDocument(node, this);
    });
    return node;
  }
  createTreeWalker(root: Node, whatToShow?: number, filter?: Filter) {
    return new (traversal().TreeWalker)(root, whatToShow, filter);
  }
  createNodeIterator(root: Node, whatToShow?: number, filter?: Filter) {
    return new (traversal().NodeIterator)(root, whatToShow, filter);
  }
  createEvent(kind: string): Event {
    return /^custom/i.test(kind) ? new CustomEvent('') : new Event('');
  }
  /** Once the parser has finished, it adds to the body. It never reopens the document. */
  write(...texts: string[]): void {
    const { body } = this;
    if (this[loading].write) this[loading].write(texts.join(''));
    else if (body) reacting(() => insert(body, markup().parseFragment(body, texts.join('')), null));
  }
  writeln(...texts: string[]): void {
    this.write(...texts, '\n');
  }

  [parentOf](event: Event): EventTarget | null {
    return event.type === 'load' ? null : this.#view;
  }
  [listenersChanged](type: string): void {
    noteListener(type);
    if (this === document) noteLateLoadListener(type);
  }
  [shallowCopy](): Node {
    return new Document();
  }
}
export interface Document extends Omit<TreeScope, keyof ParentNode> {}

include(Document, TreeScope);

export class HTMLDocument extends Document {}

tagClasses(Document, HTMLDocument);

export function fillBlank(blank: Document): Document {
  const root = createElement(blank, 'html');
  insert(root, [createElement(blank, 'head'), createElement(blank, 'body')], null);
  insert(blank, [root], null);
  return blank;
}

let inert: Document | undefined;

/** The owner of what templates hold. */
export function inertDocument(): Document {
  inert ??= new Document();
  return inert;
}

export const document = new HTMLDocument(scope);

/** A script that was written for some page often looks for its elements in the empty default one. */
export function noteNothingFound(root: Node, selector: string): null {
  if (root === document && !page.isMarkup && !document.body?.firstChild && isCalledByOwnCode()) {
    notify(`nothing matches ${selector}, since the page is empty; give it markup with --body, or run an .html file`);
  }
  return null;
}

if (!page.isMarkup) {
  const body = fillBlank(document).body as Element;
  if (page.body !== '') body.innerHTML = page.body;
}
watchForPaints(document);
