// Script elements: https://html.spec.whatwg.org/#prepare-the-script-element.

import { awaitReply, runCallback } from 'native:web';
import { Event } from '../common/event.ts';
import { runListener } from '../common/event_target.ts';
import { noteGap, notify } from '../common/notices.ts';
import { unsupported } from '../common/unsupported.ts';
import { fireFromTask } from './callbacks.ts';
import { document, loading } from './dom/document.ts';
import type { Element } from './dom/element.ts';
import type { HTMLScriptElement } from './dom/loading_elements.ts';
import { documentOf } from './dom/tree.ts';
import { address } from './origin.ts';
import { absolute, locate } from './resources.ts';
import { readScript, runScriptFile, type ScriptFile } from './script_files.ts';

const frames = () => require('./frames.ts') as typeof import('./frames.ts');
const importMap = () => require('./modules/import_map.ts') as typeof import('./modules/import_map.ts');

let inlineScripts = 0;

const typeOf = (script: Element) => script.getAttribute('type')?.trim().toLowerCase() ?? '';
export const isModule = (script: Element): boolean => typeOf(script) === 'module';

/** Takes in an import map. Any other type that is not JavaScript marks a block of data. */
export function isJavaScript(script: Element): boolean {
  const type = typeOf(script);
  if (type === 'importmap') runListener(() => importMap().addImportMap(script.textContent));
  if (type === 'text/babel')
    noteGap('ignored', 'a script for Babel', 'Save it as a .jsx file, and load it as a module.');
  return (
    isModule(script) || (/^((text|application)\/(java|ecma)script)?$/.test(type) && !script.hasAttribute('nomodule'))
  );
}

export function inlineFile(source: string, name: string): ScriptFile {
  return { url: `${address.href.split('#')[0]}#script-${++inlineScripts}`, source, name };
}

export const hasImports = ({ source }: ScriptFile): boolean => /\bimport(\s+\w|\s*[{*'"])/.test(source);

function execute(script: Element, file: ScriptFile): void {
  const owner = documentOf(script);
  const outer = owner[loading].currentScript;
  owner[loading].currentScript = isModule(script) ? null : script;
  try {
    if (owner === document) runScriptFile(file, isModule(script));
    else if (isModule(script)) throw unsupported('A module in an iframe');
    else if (owner.defaultView) frames().runInFrame(owner.defaultView, file);
  } finally {
    owner[loading].currentScript = outer;
  }
}

/** For a script that another one has inserted or written. */
export function executeNested(script: Element, file: ScriptFile): void {
  runListener(() => execute(script, file));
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

/** The inserted scripts with `async = false`. One that has arrived has its `run`. */
const inOrder: { run?: () => void }[] = [];

/** An inline classic script runs at once, on the stack of the script that inserted it. */
export function runInserted(script: HTMLScriptElement): void {
  if (!isJavaScript(script)) return;
  const name = `[inserted script ${inlineScripts + 1}]`;
  const inline = script.hasAttribute('src') ? undefined : inlineFile(script.textContent, name);
  if (inline && !isModule(script)) {
    executeNested(script, inline);
    return;
  }
  const release = documentOf(script)[loading].delayLoad?.();
  const queue = script.async ? [] : inOrder;
  const place: (typeof inOrder)[number] = {};
  queue.push(place);
  function arrive(file: ScriptFile | undefined): void {
    place.run = () => {
      executeFromTask(script, file);
      release?.();
    };
    while (queue[0]?.run) queue.shift()?.run?.();
  }
  if (inline) awaitReply(hasImports(inline) ? 'local-file' : 'data-url', () => arrive(inline));
  else fetchScript(script, arrive);
}
