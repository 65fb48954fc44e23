// Finding and running the scripts of a page or a worker.

import { firstSyntaxError, runScript } from 'native:compiler';
import { reportException } from 'native:host';
import { awaitReply, page } from 'native:web';
import { noteGap } from '../common/notices.ts';
import { address } from './origin.ts';
import { locate, textOf, urlFor } from './resources.ts';

const loader = () => require('./modules/loader.ts') as typeof import('./modules/loader.ts');

export interface ScriptFile {
  url: string;
  source: string;
  /** What stacks and traces show. */
  name: string;
}

/** Only a local file, a blob or a data: URL can be a script. */
export function readScript(url: string): ScriptFile | undefined {
  const { reply, resource } = locate(url);
  if (reply === 'network') noteGap('ignored', `the script ${url}`, 'Save it beside the page, and load it from there.');
  if (resource?.status !== 200) return undefined;
  return { url, source: textOf(resource), name: resource.path ?? url.slice(0, 80) };
}

export function runScriptFile(file: ScriptFile, isModule: boolean): void {
  if (isModule) loader().runModule(file.url, file).catch(reportException);
  else runScript(file.source, file.name);
}

export function runEntryModule(source: string): void {
  runScriptFile({ url: urlFor(page.path), source, name: page.path }, true);
}

/** For a script file that threw. One that only parses as a module, say for its top-level await, is run as one. */
export function retryAsModule(source: string, error: unknown): void {
  const parsesAs = (kind: 'commonjs' | 'module') => !Number.isFinite(firstSyntaxError(source, page.path, kind));
  if (!(error instanceof SyntaxError) || parsesAs('commonjs') || !parsesAs('module')) throw error;
  runEntryModule(source);
}

const imported = new Map<string, Promise<unknown>>();

/** `import()`. A module that is new arrives in a task. `importerName` is a path, for a local file. */
export function importModule(specifier: unknown, importerName: string): Promise<unknown> {
  return new Promise((resolve) => {
    const base = importerName.startsWith('/') ? urlFor(importerName.split('#')[0]) : address.href;
    const url = loader().resolveModule(`${specifier}`, base);
    const fetchAndRun = () => new Promise((done) => awaitReply(locate(url).reply, () => done(loader().runModule(url))));
    const namespace = imported.get(url) ?? fetchAndRun();
    imported.set(url, namespace);
    resolve(namespace);
  });
}
