// Loading a page: the parser stops for each script, and https://html.spec.whatwg.org/#the-end follows.

import { now, rules } from 'native:host';
import { awaitReply, page, parserDeparts, queueTask, runCallback } from 'native:web';
import { Event } from '../common/event.ts';
import { type EventTarget, runListener } from '../common/event_target.ts';
import { markupPlace } from '../common/notices.ts';
import { fireFromTask } from './callbacks.ts';
import { type Document, loading, document as pageDocument } from './dom/document.ts';
import type { Element } from './dom/element.ts';
import { documentParser, type HtmlParser } from './dom/parser.ts';
import { observerJob } from './dom/tree.ts';
import { PageTransitionEvent } from './events.ts';
import type { ScriptFile } from './script_files.ts';
import * as scripts from './scripts.ts';

const { executeFromTask, isModule } = scripts;

/** The steps of the load, which pause wherever they wait for a task. */
type Steps = Generator<undefined, void, undefined>;

interface Fetch {
  script: Element;
  arrived: boolean;
  file?: ScriptFile;
}

const parserBudget = 10;
/** The parser is fed up to the end of one script at a time. */
const splitAfterScripts = (html: string) =>
  html.split(/(<\/script\s*>)/i).flatMap((text, index, all) => (index % 2 ? [] : text + (all[index + 1] ?? '')));

class Load {
  readonly #document: Document;
  readonly #name: string;
  readonly #parser: HtmlParser;
  readonly #steps: Steps;
  readonly #deferred: Fetch[] = [];
  /** The markup that the parser has not seen yet. */
  readonly #pieces: string[];
  /** The script that the parser has just read to its end. */
  #script: Element | undefined;
  /** How many things hold back the load event, and how many of those hold back scripts too. */
  readonly #holds = { load: 0, scripts: 0 };
  #isWaiting = false;
  #isWriting = false;
  #resumedAt = 0;
  isStopped = false;

  constructor(document: Document, html: string, name: string, done: () => void) {
    this.#document = document;
    this.#name = name;
    const text = html.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
    this.#pieces = splitAfterScripts(text);
    const run = (call: () => unknown) => (this.#isWriting ? runListener(call) : runCallback(call, 'custom element'));
    this.#parser = documentParser(document, run, (script) => {
      if (script.isConnected) this.#script = script;
    });
    this.#steps = this.#load(text, done);
    Object.assign(document[loading], { readyState: 'loading', delayLoad: this.#hold.bind(this) });
  }

  resume(): void {
    this.#resumedAt = now();
    this.#isWaiting = false;
    if (!this.isStopped) this.#steps.next();
  }

  *#until(isReady: () => boolean): Steps {
    while (!isReady()) {
      this.#isWaiting = true;
      yield;
    }
  }

  *#nextTask(): Steps {
    queueTask('loading', () => this.resume());
    yield;
  }

  #hold(blocksScripts = false): () => void {
    const count = (step: number) => {
      this.#holds.load += step;
      if (blocksScripts) this.#holds.scripts += step;
    };
    count(1);
    return () => {
      count(-1);
      if (this.#isWaiting) this.resume();
    };
  }

  #startFetch(script: Element, inline: ScriptFile, runsOnArrival: boolean): Fetch {
    const fetch: Fetch = { script, arrived: false };
    const release = this.#hold();
    function arrive(file: ScriptFile | undefined): void {
      Object.assign(fetch, { arrived: true, file });
      if (runsOnArrival) executeFromTask(script, file);
      release();
    }
    if (script.hasAttribute('src')) scripts.fetchScript(script, arrive);
    else if (scripts.hasImports(inline)) awaitReply('local-file', () => arrive(inline));
    else queueTask('loading', () => arrive(inline));
    return fetch;
  }

  /** `document.write`. What comes after a script that has to be fetched waits for it. */
  #write(text: string, unread: string[]): void {
    const wasWriting = this.#isWriting;
    this.#isWriting = true;
    for (const piece of splitAfterScripts(text)) {
      if (this.#script) unread.push(piece);
      else this.#parser.tokenizer.write(piece, false);
      const script = this.#script;
      if (!script || script.hasAttribute('src') || isModule(script)) continue;
      this.#script = undefined;
      const file = scripts.inlineFile(script.textContent, '[written script]');
      if (scripts.isJavaScript(script)) scripts.executeNested(script, file);
    }
    this.#isWriting = wasWriting;
  }

  #executeBlocking(script: Element, file: ScriptFile | undefined): void {
    const unread: string[] = [];
    this.#document[loading].write = (text) => this.#write(text, unread);
    executeFromTask(script, file);
    this.#document[loading].write = undefined;
    this.#pieces.unshift(...unread);
  }

  *#prepare(script: Element, inline: ScriptFile): Steps {
    if (observerJob.isQueued) runCallback(() => {}, 'parser');
    if (!scripts.isJavaScript(script)) return;
    if (!script.hasAttribute('src') && !isModule(script)) {
      yield* this.#until(() => this.#holds.scripts === 0);
      this.#executeBlocking(script, inline);
      const isOverBudget = Boolean(rules.parser_has_budget) && now() - this.#resumedAt > parserBudget;
      if (isOverBudget !== parserDeparts()) yield* this.#nextTask();
      return;
    }
    const isAsync = script.hasAttribute('async');
    const fetch = this.#startFetch(script, inline, isAsync);
    if (isAsync) return;
    if (isModule(script) || script.hasAttribute('defer')) {
      this.#deferred.push(fetch);
    } else {
      yield* this.#until(() => fetch.arrived && this.#holds.scripts === 0);
      this.#executeBlocking(script, fetch.file);
    }
  }

  *#parse(html: string): Steps {
    const { tokenizer } = this.#parser;
    let offset = 0;
    if (this.#document === pageDocument) markupPlace.line = () => `${this.#name}:${tokenizer.preprocessor.line}`;
    while (this.#script || this.#pieces.length > 0) {
      if (!this.#script) tokenizer.write(this.#pieces.shift() as string, false);
      const script = this.#script;
      this.#script = undefined;
      if (!script) continue;
      const source = script.textContent;
      const start = html.indexOf(`>${source}</`, offset) + 1;
      offset = Math.max(offset, start);
      // Blanks keep the script at its place in the file, for stacks and traces.
      const before = html
        .slice(0, start)
        .replace(/.+(?=\n)/g, '')
        .replace(/./g, ' ');
      yield* this.#prepare(script, scripts.inlineFile(before + source, this.#name));
    }
    tokenizer.write('', true);
    if (this.#document === pageDocument) markupPlace.line = undefined;
  }

  #setReadyState(state: string): void {
    this.#document[loading].readyState = state;
    fireFromTask(this.#document, new Event('readystatechange'));
  }

  *#load(html: string, done: () => void): Steps {
    const window = this.#document.defaultView as EventTarget;
    yield* this.#parse(html);
    this.#setReadyState('interactive');
    for (const fetch of this.#deferred) {
      yield* this.#until(() => fetch.arrived && this.#holds.scripts === 0);
      executeFromTask(fetch.script, fetch.file);
    }
    // DEPARTURE: the standard queues a task for each of the two events.
    if (rules.queues_content_loaded) yield* this.#nextTask();
    fireFromTask(this.#document, new Event('DOMContentLoaded', { bubbles: true }));
    yield* this.#until(() => this.#holds.load === 0);
    this.#document[loading].delayLoad = undefined;
    if (rules.queues_load) yield* this.#nextTask();
    this.#setReadyState('complete');
    fireFromTask(window, new Event('load'));
    fireFromTask(window, new PageTransitionEvent('pageshow'));
    done();
  }
}

/** Call it from a task. It returns a function that gives the load up. */
export function loadDocument(document: Document, html: string, name: string, done = () => {}): () => void {
  const load = new Load(document, html, name, done);
  load.resume();
  return () => {
    load.isStopped = true;
  };
}

export function loadPage(html: string): void {
  loadDocument(pageDocument, html, page.path);
}
