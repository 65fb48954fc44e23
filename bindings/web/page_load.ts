// Loading an .html file: the parser stops for each script, and https://html.spec.whatwg.org/#the-end follows.

import { now, rules } from 'native:host';
import { page, parserDeparts, queueTask } from 'native:web';
import { Event } from '../common/event.ts';
import { markupPlace, noteGap } from '../common/notices.ts';
import { fireFromTask } from './callbacks.ts';
import { document, documentState } from './dom/document.ts';
import type { Element } from './dom/element.ts';
import { createElement } from './dom/html_elements.ts';
import { build, setAttributes, type Token, tokenize } from './dom/markup.ts';
import type { Node } from './dom/node.ts';
import { PageTransitionEvent } from './events.ts';
import { scope } from './global_scope.ts';
import type { ScriptFile } from './script_files.ts';
import { executeFromTask, fetchScript, inlineFile, isJavaScript, isModule } from './scripts.ts';

/** The steps of the load, which pause wherever they wait for a task. */
type Steps = Generator<undefined, void, undefined>;

interface Fetch {
  script: Element;
  arrived: boolean;
  file?: ScriptFile;
}

const root = document.documentElement as Element;
const deferred: Fetch[] = [];
const asynchronous: Fetch[] = [];
const parserBudget = 10;
let steps: Steps;
let resumedAt = 0;
let awaited: Fetch | undefined;

function resume(): void {
  resumedAt = now();
  steps.next();
}

function* arrivalOf(fetch: Fetch): Steps {
  awaited = fetch;
  if (!fetch.arrived) yield;
}

function* nextTask(): Steps {
  queueTask('loading', resume);
  yield;
}

function startFetch(script: Element, inline: ScriptFile, runsOnArrival: boolean): Fetch {
  const fetch: Fetch = { script, arrived: false };
  function arrive(file: ScriptFile | undefined): void {
    Object.assign(fetch, { arrived: true, file });
    if (runsOnArrival) executeFromTask(script, file);
    if (awaited === fetch) resume();
  }
  if (script.hasAttribute('src')) fetchScript(script, arrive);
  else queueTask('loading', () => arrive(inline));
  return fetch;
}

function* prepare(script: Element, inline: ScriptFile): Steps {
  if (!isJavaScript(script)) return;
  if (!script.hasAttribute('src') && !isModule(script)) {
    executeFromTask(script, inline);
    const isOverBudget = Boolean(rules.parser_has_budget) && now() - resumedAt > parserBudget;
    if (isOverBudget !== parserDeparts()) yield* nextTask();
    return;
  }
  const isAsync = script.hasAttribute('async');
  const fetch = startFetch(script, inline, isAsync);
  if (isAsync) {
    asynchronous.push(fetch);
  } else if (isModule(script) || script.hasAttribute('defer')) {
    deferred.push(fetch);
  } else {
    yield* arrivalOf(fetch);
    executeFromTask(script, fetch.file);
  }
}

const ensureBody = () => document.body ?? root.appendChild(createElement('body'));

/** Where a token goes that no element of the file encloses. */
function sectionFor(token: Token): Node | undefined {
  if (document.body) return document.body;
  const belongsInHead = token.type === 'open' && /^(base|link|meta|noscript|script|style|title)$/.test(token.name);
  if (belongsInHead) return document.head ?? root;
  return token.type === 'open' || (token.type === 'text' && token.data.trim() !== '') ? ensureBody() : undefined;
}

/** Later scripts and the load event wait for it, and meanwhile what an earlier script has queued can run. */
function noteBlockingSheet(link: Element): void {
  if (!/stylesheet/i.test(link.getAttribute('rel') ?? '') || document.getElementsByTagName('script').length === 0)
    return;
  noteGap('ignored', 'the wait for a style sheet', 'Move the link above the first script.');
}

function* parse(html: string): Steps {
  const open: Node[] = [];
  let lastTagEnd = 0;
  markupPlace.line = () => `${page.path}:${html.slice(0, lastTagEnd).split('\n').length}`;
  for (const token of tokenize(html)) {
    if ('name' in token && /^(html|head|body)$/.test(token.name)) {
      if (token.type === 'open' && token.name !== 'head')
        setAttributes(token.name === 'body' ? ensureBody() : root, token.attributes);
    } else if (token.type === 'close') {
      const element = open.pop() as Element;
      if (token.name === 'title') document.title = element.textContent.trim();
      if (token.name !== 'script' || !element.isConnected) continue;
      // Blanks keep the script at its place in the file, for stacks and traces.
      const before = html
        .slice(0, lastTagEnd)
        .replace(/.+(?=\r?\n)/g, '')
        .replace(/./g, ' ');
      yield* prepare(element, inlineFile(before + element.textContent, page.path));
    } else {
      if (token.type === 'open') lastTagEnd = token.end;
      const parent = open.at(-1) ?? sectionFor(token);
      const built = parent && build(parent, token);
      if (built && token.type === 'open') open.push(built);
      if (built && token.type === 'open' && token.name === 'link') noteBlockingSheet(built as Element);
    }
  }
  markupPlace.line = undefined;
  ensureBody();
}

function setReadyState(state: string): void {
  documentState.readyState = state;
  fireFromTask(document, new Event('readystatechange'));
}

function* load(html: string): Steps {
  yield* parse(html);
  setReadyState('interactive');
  for (const fetch of deferred) {
    yield* arrivalOf(fetch);
    executeFromTask(fetch.script, fetch.file);
  }
  // DEPARTURE: the standard queues a task for each of the two events.
  if (rules.queues_content_loaded) yield* nextTask();
  fireFromTask(document, new Event('DOMContentLoaded', { bubbles: true }));
  for (const fetch of asynchronous) yield* arrivalOf(fetch);
  if (rules.queues_load) yield* nextTask();
  setReadyState('complete');
  fireFromTask(scope, new Event('load'));
  fireFromTask(scope, new PageTransitionEvent('pageshow'));
}

export function loadPage(html: string): void {
  steps = load(html);
  resume();
}
