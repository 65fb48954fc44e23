// Script elements: https://html.spec.whatwg.org/#prepare-the-script-element.

import { awaitReply, runCallback } from 'native:web';
import { Event } from '../common/event.ts';
import { runListener } from '../common/event_target.ts';
import { noteGap, notify } from '../common/notices.ts';
import { fireFromTask } from './callbacks.ts';
import { documentState } from './dom/document.ts';
import type { Element } from './dom/element.ts';
import { address } from './origin.ts';
import { absolute, locate } from './resources.ts';
import { readScript, runScriptFile, type ScriptFile } from './script_files.ts';

let inlineScripts = 0;

export const isModule = (script: Element): boolean => script.getAttribute('type')?.trim().toLowerCase() === 'module';

/** Any other type marks a block of data. */
export function isJavaScript(script: Element): boolean {
  const type = script.getAttribute('type')?.trim() ?? '';
  if (/^importmap$/i.test(type)) noteGap('ignored', 'the import map', 'Import each module by its path.');
  if (isModule(script)) return true;
  return /^((text|application)\/(java|ecma)script)?$/i.test(type) && !script.hasAttribute('nomodule');
}

export function inlineFile(source: string, name: string): ScriptFile {
  return { url: `${address.href.split('#')[0]}#script-${++inlineScripts}`, source, name };
}

function execute(script: Element, file: ScriptFile): void {
  const outer = documentState.currentScript;
  documentState.currentScript = isModule(script) ? null : script;
  try {
    runScriptFile(file, isModule(script));
  } finally {
    documentState.currentScript = outer;
  }
}

/** Runs a script from a task. One with a `src` then gets its load event, or an error if there was no file. */
export function executeFromTask(script: Element, file: ScriptFile | undefined): void {
  if (file) runCallback(() => execute(script, file), 'script');
  else notify(`the script ${script.getAttribute('src')} was not run, since it is not a local file`);
  if (script.hasAttribute('src')) fireFromTask(script, new Event(file ? 'load' : 'error'));
}

export function fetchScript(script: Element, done: (file: ScriptFile | undefined) => void): void {
  const url = absolute(script.getAttribute('src'));
  const file = readScript(url);
  awaitReply(locate(url).reply, () => done(file));
}

/** An inline classic script runs at once, on the stack of the script that inserted it. */
export function runInserted(script: Element): void {
  if (!isJavaScript(script)) return;
  if (script.hasAttribute('src')) {
    fetchScript(script, (file) => executeFromTask(script, file));
    return;
  }
  const file = inlineFile(script.textContent, `[inserted script ${inlineScripts + 1}]`);
  if (isModule(script)) awaitReply('data-url', () => executeFromTask(script, file));
  else runListener(() => execute(script, file));
}
