// An iframe has its own document, listeners and timers, on the page's loop and in its realm.
import { runScript } from 'native:compiler';
import { awaitReply, cancelTask, queueTask } from 'native:web';
import { Event } from '../common/event.ts';
import { defineEventHandler, EventTarget, fire } from '../common/event_target.ts';
import { unsupported } from '../common/unsupported.ts';
import { fireFromTask } from './callbacks.ts';
import { windowsByScript } from './callers.ts';
import { Document, fillBlank, loading } from './dom/document.ts';
import type { Element } from './dom/element.ts';
import { documentOf } from './dom/tree.ts';
import { adaptHandler, scope, Window } from './global_scope.ts';
import type { ScriptFile } from './script_files.ts';
import { postToWindow } from './window_messages.ts';

const resources = () => require('./resources.ts') as typeof import('./resources.ts');
const pageLoad = () => require('./page_load.ts') as typeof import('./page_load.ts');

const cancellers = {
  setTimeout: 'clearTimeout',
  setInterval: 'clearInterval',
  requestAnimationFrame: 'cancelAnimationFrame',
  requestIdleCallback: 'cancelIdleCallback',
};

const callGlobal = (name: string, ...args: unknown[]) => Reflect.get(globalThis, name)(...args);

/** Reads a variable of one script, or writes it if a value is given. */
type Variables = (name: string, ...value: unknown[]) => unknown;

const frames = new WeakMap<object, Frame>();
let framesLoaded = 0;

/** A frame's script runs in a function, so that what it declares stays out of the page. */
export function runInFrame(window: EventTarget, { source, name }: ScriptFile): void {
  windowsByScript.set(name, window);
  const variables = '(...$) => eval($.length > 1 ? $[0] + " = $[1]" : $[0])';
  const wrapped = `(function () { with (this) return function () {${source}\n;return ${variables}; }; })`;
  const body = (runScript(wrapped, name) as () => () => Variables).call(window);
  frames.get(window)?.declare(source, body.call(window));
}

export class Frame {
  readonly window: EventTarget;
  readonly #element: Element;
  readonly #own = new Window();
  /** Undefined once the frame is closed. */
  #undoings: (() => void)[] | undefined = [];
  #navigation: { task: number; release?: () => void } | undefined;
  #isBlank = true;

  constructor(frameElement: Element) {
    this.#element = frameElement;
    const own = this.#own;
    function isOwn(key: PropertyKey): boolean {
      const isHandler = typeof key === 'string' && key.startsWith('on') && key in globalThis;
      if (isHandler && !Object.hasOwn(own, key)) defineEventHandler(own, key.slice('on'.length));
      return Object.hasOwn(own, key) || key in EventTarget.prototype;
    }
    // Whatever it lacks, such as Promise or console, is the page's.
    const window: EventTarget = new Proxy(own, {
      has: (_, key) => isOwn(key),
      get: (_, key, self) => Reflect.get(isOwn(key) ? own : globalThis, key, self),
      set: (_, key, value, self) => Reflect.set(own, key, adaptHandler(key, value), isOwn(key) ? self : own),
    });
    this.window = window;
    frames.set(window, this);
    const parent = documentOf(frameElement).defaultView;
    const postMessage = postToWindow.bind(null, window);
    Object.assign(own, { window, self: window, globalThis: window, parent, top: scope, frameElement, postMessage });
    Object.assign(own, { document: fillBlank(new Document(window)), name: frameElement.getAttribute('name') ?? '' });
    for (const [name, canceller] of Object.entries(cancellers)) {
      Reflect.set(own, name, (...args: unknown[]) => {
        if (!this.#undoings) return 0;
        const id = callGlobal(name, ...args);
        this.#undoings.push(() => callGlobal(canceller, id));
        return id;
      });
    }
  }

  get document(): Document {
    return Reflect.get(this.#own, 'document');
  }

  /** Shows the variables of a script that has run to the frame's other scripts, and to the page. */
  declare(source: string, variables: Variables): void {
    for (const [, name] of source.matchAll(/\b(?:var|let|const|class|function)[\s*]+([\p{ID_Continue}$]+)/gu)) {
      if (name in globalThis || Object.hasOwn(this.#own, name)) continue;
      try {
        variables(name);
      } catch {
        // It was declared further in.
        continue;
      }
      Object.defineProperty(this.#own, name, { get: () => variables(name), set: (value) => variables(name, value) });
    }
  }

  #markup(): string | undefined {
    const srcdoc = this.#element.getAttribute('srcdoc');
    const src = this.#element.getAttribute('src') || 'about:blank';
    if (srcdoc === null && src === 'about:blank' && !this.#navigation && this.#isBlank) return undefined;
    if (this.#element.hasAttribute('sandbox')) throw unsupported('A sandboxed iframe');
    if (!this.#isBlank) throw unsupported('Loading a second page in an iframe');
    if (srcdoc !== null) return srcdoc;
    const { absolute, locate, textOf } = resources();
    const { resource } = locate(absolute(src));
    const isBesidePage = /^(\.?\/)?[^/:]+$/.test(src);
    if (resource?.status !== 200 || !isBesidePage) throw unsupported('An iframe whose file is not beside the page');
    return textOf(resource);
  }

  // https://html.spec.whatwg.org/#process-the-iframe-attributes
  navigate(): void {
    const element = this.#element;
    const html = this.#markup();
    if (html === undefined) {
      fire(element, new Event('load'));
      return;
    }
    if (this.#navigation) cancelTask(this.#navigation.task);
    const release = this.#navigation?.release ?? documentOf(element)[loading].delayLoad?.();
    const task = awaitReply('local-file', () => {
      this.#isBlank = false;
      const document = new Document(this.window);
      Object.assign(this.#own, { document });
      const stop = pageLoad().loadDocument(document, html, `[iframe ${++framesLoaded}]`, () => {
        this.#navigation = undefined;
        fireFromTask(element, new Event('load'));
        release?.();
      });
      this.#undoings?.push(stop);
    });
    this.#navigation = { task, release };
  }

  /** Cancels all that it has scheduled. */
  close(): void {
    const { task, release } = this.#navigation ?? {};
    if (task && this.#isBlank) cancelTask(task);
    if (release) queueTask('loading', release);
    for (const undo of this.#undoings ?? []) undo();
    this.#undoings = undefined;
  }
}
