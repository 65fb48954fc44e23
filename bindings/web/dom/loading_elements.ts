// The elements that load something: scripts, images, style sheets and frames.
import { awaitReply, cancelTask } from 'native:web';
import { Event } from '../../common/event.ts';
import { listenersChanged, listenersOf } from '../../common/event_target.ts';
import { noteGap } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import { fireFromTask } from '../callbacks.ts';
import type { Frame } from '../frames.ts';
import { noteSheet } from '../rendering/styles.ts';
import { type Document, document, loading } from './document.ts';
import { type Element, parserMade, reflect } from './element.ts';
import { HTMLElement } from './html_element.ts';
import { type Node, shallowCopy } from './node.ts';
import { attributeChanged, childrenChanged, connected, disconnected, documentOf, isInert } from './tree.ts';

const resources = () => require('../resources.ts') as typeof import('../resources.ts');
const scripts = () => require('../scripts.ts') as typeof import('../scripts.ts');
const frames = () => require('../frames.ts') as typeof import('../frames.ts');
const sheets = () => require('../rendering/style_sheets.ts') as typeof import('../rendering/style_sheets.ts');

const delayLoad = (element: Element, blocksScripts = false) => documentOf(element)[loading].delayLoad?.(blocksScripts);

export class HTMLImageElement extends HTMLElement {
  #request: { task: number; release?: () => void } | undefined;
  #isWaitingForPage = false;

  get complete(): boolean {
    return this.#request === undefined;
  }

  // Nothing is decoded: an image loads if it has any bytes.
  #load(): void {
    this.#isWaitingForPage = isInert(this);
    if (this.#isWaitingForPage) return;
    if (this.#request) cancelTask(this.#request.task);
    const release = this.#request?.release ?? delayLoad(this);
    const { reply, resource } = resources().request(this.getAttribute('src') || 'data:,');
    const task = awaitReply(reply, () => {
      this.#request = undefined;
      fireFromTask(this, new Event(resource?.status === 200 && resource.body.length > 0 ? 'load' : 'error'));
      release?.();
    });
    this.#request = { task, release };
  }

  [connected](): void {
    super[connected]();
    if (this.#isWaitingForPage) this.#load();
  }
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (name === 'srcset') noteGap('ignored', "an image's srcset");
    if (name === 'loading' && this.getAttribute(name) === 'lazy') noteGap('ignored', 'the lazy loading of an image');
    if (name === 'src') this.#load();
  }
}

export function Image(): Element {
  return document.createElement('img');
}
Image.prototype = HTMLImageElement.prototype;

export class HTMLScriptElement extends HTMLElement {
  #hasStarted = false;
  #isAsyncByDefault = true;

  get async(): boolean {
    return this.hasAttribute('async') || (this.#isAsyncByDefault && !parserMade.has(this));
  }
  set async(isAsync: unknown) {
    this.#isAsyncByDefault = false;
    this.toggleAttribute('async', Boolean(isAsync));
  }
  get text(): string {
    return this.textContent;
  }
  set text(text: string) {
    this.textContent = text;
  }

  #start(): void {
    if (this.#hasStarted || parserMade.has(this) || !(this.hasAttribute('src') || this.firstChild)) return;
    this.#hasStarted = true;
    scripts().runInserted(this);
  }

  [connected](): void {
    super[connected]();
    this.#start();
  }
  [childrenChanged](): void {
    this.#start();
  }
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (name === 'src' && this.isConnected && !isInert(this)) this.#start();
  }
  [shallowCopy](owner: Document): Node {
    const copy = super[shallowCopy](owner) as HTMLScriptElement;
    const origin = parserMade.get(this);
    copy.#hasStarted = this.#hasStarted || origin === 'fragment' || (origin === 'page' && this.isConnected);
    return copy;
  }
}

export class HTMLStyleElement extends HTMLElement {
  get sheet() {
    return this.isConnected ? sheets().sheetOf(this) : null;
  }

  [connected](): void {
    super[connected]();
    noteSheet(this, this.textContent);
  }
  [childrenChanged](): void {
    noteSheet(this, this.textContent);
  }
}

export class HTMLLinkElement extends HTMLElement {
  #isFetched = false;

  get sheet() {
    return this.isConnected ? sheets().sheetOf(this) : null;
  }

  #noteMissedEvents(): void {
    const isHeard = ['load', 'error'].some((type) => listenersOf(this, type).length > 0);
    if (isHeard && this.isConnected && !this.#isFetched) noteGap('ignored', 'the load event of <link>');
  }
  #fetch(href: string): void {
    const blocksScripts = parserMade.get(this) === 'page';
    const { reply, resource } = resources().locate(resources().absolute(href));
    noteSheet(this, resource ? resources().textOf(resource) : '');
    this.#isFetched = reply !== 'network';
    if (!this.#isFetched) {
      // Meanwhile, what an earlier script has queued could run.
      if (!blocksScripts || documentOf(this).getElementsByTagName('script').length === 0) return;
      noteGap('ignored', 'the wait for a style sheet on a server', 'Move the link above the first script.');
      return;
    }
    const release = delayLoad(this, blocksScripts);
    awaitReply(reply, () => {
      fireFromTask(this, new Event(resource?.status === 200 ? 'load' : 'error'));
      release?.();
    });
  }

  [connected](): void {
    super[connected]();
    const href = this.getAttribute('href');
    if (href && /stylesheet/i.test(this.getAttribute('rel') ?? '')) this.#fetch(href);
    this.#noteMissedEvents();
  }
  [listenersChanged](): void {
    this.#noteMissedEvents();
  }
}

export class HTMLIFrameElement extends HTMLElement {
  #frame: Frame | undefined;

  get contentWindow() {
    return this.#frame?.window ?? null;
  }
  get contentDocument() {
    return this.#frame?.document ?? null;
  }

  [connected](): void {
    super[connected]();
    this.#frame = new (frames().Frame)(this);
    this.#frame.navigate();
  }
  [attributeChanged](name: string, oldValue: string | null): void {
    super[attributeChanged](name, oldValue);
    if (name === 'srcdoc' || (name === 'src' && !this.hasAttribute('srcdoc'))) this.#frame?.navigate();
  }
  [disconnected](): void {
    this.#frame?.close();
    this.#frame = undefined;
  }
}

reflect(HTMLImageElement, 'src@ srcset loading decoding crossOrigin width=0 height=0');
reflect(HTMLScriptElement, 'src@ crossOrigin');
reflect(HTMLLinkElement, 'href@ as crossOrigin');
reflect(HTMLIFrameElement, 'src@ srcdoc sandbox');
tagClasses(HTMLImageElement, HTMLScriptElement, HTMLStyleElement, HTMLLinkElement, HTMLIFrameElement);
