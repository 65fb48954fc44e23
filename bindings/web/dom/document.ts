// Document, and the page's own one: https://html.spec.whatwg.org/#the-document-object.

import { isHidden, page } from 'native:web';
import { CustomEvent, Event } from '../../common/event.ts';
import { type EventTarget, listenersChanged, parentOf } from '../../common/event_target.ts';
import { notify } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';
import { noteLateLoadListener, scope } from '../global_scope.ts';
import { noteListener } from '../missed_events.ts';
import { watchForPaints } from '../rendering/paint.ts';
import type { Element, HTMLElement } from './element.ts';
import { createElement } from './html_elements.ts';
import { Comment, DocumentFragment, type Node, ParentNode, shallowCopy, Text } from './node.ts';
import { elementsBelow, nodeTypes } from './tree.ts';

const markup = () => require('./markup.ts') as typeof import('./markup.ts');

/** What the browser sets and the page's document shows. */
export const documentState = {
  readyState: page.isMarkup ? 'loading' : 'complete',
  currentScript: null as Element | null,
  focused: null as Element | null,
  fullscreen: null as Element | null,
};

export class Document extends ParentNode {
  readonly defaultView: EventTarget | null;
  title = '';
  cookie = '';

  constructor(view: EventTarget | null = null) {
    super();
    this.defaultView = view;
    this.appendChild(createElement('html')).append(createElement('head'));
  }

  #section(name: string): HTMLElement | null {
    const sections = [...(this.documentElement?.children ?? [])];
    return (sections.find(({ localName }) => localName === name) as HTMLElement | undefined) ?? null;
  }

  get nodeType(): number {
    return nodeTypes.DOCUMENT_NODE;
  }
  get nodeName(): string {
    return '#document';
  }
  get documentElement(): Element | null {
    return this.firstElementChild;
  }
  get scrollingElement(): Element | null {
    return this.documentElement;
  }
  get head(): HTMLElement | null {
    return this.#section('head');
  }
  get body(): HTMLElement | null {
    return this.#section('body');
  }
  set body(_replacement: unknown) {
    throw unsupported('Setting document.body');
  }
  get readyState(): string {
    return documentState.readyState;
  }
  get currentScript(): Element | null {
    return documentState.currentScript;
  }
  get activeElement(): Element | null {
    return this.contains(documentState.focused) ? documentState.focused : this.body;
  }
  get fullscreenElement(): Element | null {
    return documentState.fullscreen;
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
    return `${this.location}`;
  }

  hasFocus(): boolean {
    return !isHidden();
  }
  exitFullscreen(): Promise<void> {
    return (require('../rendering/viewport.ts') as typeof import('../rendering/viewport.ts')).setFullscreen(null);
  }
  getElementById(id: string): Element | null {
    return (
      elementsBelow(this).find((element) => element.getAttribute('id') === `${id}`) ?? noteNothingFound(this, `#${id}`)
    );
  }
  createElement(name: string): HTMLElement {
    if (!/^[^\s\d<>/-][^\s<>/]*$/.test(name))
      throw new DOMException(`'${name}' is not a tag name.`, 'InvalidCharacterError');
    return createElement(name);
  }
  createElementNS(_namespace: string, name: string): HTMLElement {
    return this.createElement(name);
  }
  createTextNode(data: unknown): Text {
    return new Text(`${data}`);
  }
  createComment(data: unknown): Comment {
    return new Comment(`${data}`);
  }
  importNode(node: Node, deep = false): Node {
    return node.cloneNode(deep);
  }
  createDocumentFragment(): DocumentFragment {
    return new DocumentFragment();
  }
  createEvent(kind: string): Event {
    return /^custom/i.test(kind) ? new CustomEvent('') : new Event('');
  }
  /** Adds to the page, behind the running script if there is one. It never reopens the document. */
  write(...texts: string[]): void {
    const nodes = markup().parseFragment(texts.join(''));
    (this.currentScript?.parentElement ?? this.body)?.append(...nodes);
  }
  writeln(...texts: string[]): void {
    this.write(...texts, '\n');
  }

  [parentOf](event: { type: string }): EventTarget | null {
    return event.type === 'load' ? null : this.defaultView;
  }
  [listenersChanged](type: string): void {
    noteListener(type);
    noteLateLoadListener(type);
  }
  [shallowCopy](): Node {
    return new Document();
  }
}

tagClasses(Document);

export const document = new Document(scope);

/** A script that was written for some page often looks for its elements in the empty default one. */
export function noteNothingFound(root: Node, selector: string): null {
  if (root === document && !page.isMarkup && !document.body?.firstChild) {
    notify(`nothing matches ${selector}, since the page is empty; give it markup with --body, or run an .html file`);
  }
  return null;
}

if (!page.isMarkup) {
  const body = createElement('body');
  document.documentElement?.append(body);
  if (page.body !== '') body.innerHTML = page.body;
}
watchForPaints(document);
