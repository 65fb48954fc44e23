// Finding and running the scripts of a page or a worker.

import { firstSyntaxError } from 'native:compiler';
import { reportException } from 'native:host';
import { awaitReply, page } from 'native:web';
import { noteGap } from '../common/notices.ts';
import { runClassicScript, runModuleScript, type ScriptFetcher } from '../modules/scripts.ts';
import { address, rootFolder } from './origin.ts';
import { absolute, locate, textOf } from './resources.ts';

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

const fetcher: ScriptFetcher = {
  resolve(specifier, base) {
    if (/^(\.{0,2}\/|[a-z][\w+.-]*:)/i.test(specifier)) return absolute(specifier, base);
    throw new TypeError(
      `Failed to resolve module specifier "${specifier}". Relative references must start with "/", "./", or "../".`,
    );
  },
  read(url) {
    const file = readScript(url);
    if (!file) throw new TypeError(`Failed to fetch module: ${url}`);
    return file;
  },
};

export function runScriptFile(file: ScriptFile, isModule: boolean): void {
  if (isModule) runModuleScript(file.url, fetcher, file).catch(reportException);
  else runClassicScript(file.source, file.name);
}

export function runEntryModule(source: string): void {
  runScriptFile(
    { url: absolute(encodeURIComponent(page.path.slice(rootFolder.length))), source, name: page.path },
    true,
  );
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
    const isLocal = importerName.startsWith(rootFolder) && rootFolder !== '';
    const base = isLocal ? absolute(`/${encodeURI(importerName.slice(rootFolder.length))}`) : address.href;
    const url = fetcher.resolve(`${specifier}`, base);
    const fetchAndRun = () =>
      new Promise((done) => awaitReply(locate(url).reply, () => done(runModuleScript(url, fetcher))));
    const namespace = imported.get(url) ?? fetchAndRun();
    imported.set(url, namespace);
    resolve(namespace);
  });
}
