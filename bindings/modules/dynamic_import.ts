// `import()` on Node, at Node's cost in jobs and in trips to the thread pool.
import { promiseState } from 'native:engine';
import { rules } from 'native:host';
import { jobsOfImport } from 'native:releases';
import { define } from './definitions.ts';
import { absolutePath, loadError, pathOfUrl } from './files.ts';
import { findRecord, loadGraph, type ModuleRecord, recordOf } from './graph.ts';
import { claimRejection } from './link_error.ts';
import { resolveImport } from './resolution.ts';

export interface ImportOptions {
  with?: { type?: string };
  assert?: { type?: string };
}

const importCosts = jobsOfImport();
const reads = new Map<string, Promise<unknown>>();

function resolveFrom(specifier: string, importer: string): string {
  return resolveImport(specifier, absolutePath(importer));
}

export function loadNow(specifier: string, importer: string): ModuleRecord {
  return loadGraph(resolveFrom(specifier, importer), define).root;
}

/** Up to Node 20 the loader reads each ES module on the thread pool, and finds what it imports only then. */
function needsRead(url: string): boolean {
  if (!rules.asyncModuleLoader || !url.startsWith('file:') || findRecord(url)?.isComplete) return false;
  return reads.has(url) || !recordOf(url, define).definition.name.startsWith('file:') || url.endsWith('.json');
}

async function readGraph(url: string, seen: Set<string>): Promise<void> {
  if (seen.has(url) || !needsRead(url)) return;
  seen.add(url);
  if (!reads.has(url)) reads.set(url, require('node:fs').promises.readFile(pathOfUrl(url)));
  await reads.get(url);
  await Promise.all([...recordOf(url, define).requests.values()].map((request) => readGraph(request, seen)));
}

function checkAttributes(url: string, options: ImportOptions | undefined): void {
  if (!url.endsWith('.json') || (options?.with ?? options?.assert)?.type === 'json') return;
  const message = `Module "${url}" needs an import attribute of "type: json"`;
  throw loadError('ERR_IMPORT_ATTRIBUTE_MISSING', message, TypeError);
}

function jobsForLevels(levels: ModuleRecord[][]): number {
  const { loading, perLevel, perDataLevel, dataRoot } = importCosts;
  const withData = levels.filter((level) => level.some(({ definition }) => definition.name.startsWith('data:')));
  const forRoot = withData[0] === levels[0] ? dataRoot : 0;
  return loading + forRoot + (levels.length - 1) * perLevel + withData.length * perDataLevel;
}

/** By their error, the modules whose import failed after a top-level await. */
const lateFailures = new Map<unknown, ModuleRecord>();

/** Up to Node 24 a module's importers fail before it does. QuickJS has the later rule, and Node 26 can lose one. */
function noteLateFailure(error: unknown, root: ModuleRecord): void {
  if (!lateFailures.has(error)) lateFailures.set(error, root);
  if (lateFailures.get(error) === root) return;
  const { noteGap } = require('../common/notices.ts') as typeof import('../common/notices.ts');
  noteGap(
    'unsupported',
    'two calls of import() that fail together after a top-level await',
    'Await one, then the other.',
  );
}

/** Each `await null` is one job. */
export async function importModule(specifier: unknown, importer: string, options?: ImportOptions): Promise<unknown> {
  if (!rules.esModules) throw new Error('Not supported');
  let jobsToSettle = importCosts.failing;
  let awaited: ModuleRecord | undefined;
  try {
    const url = resolveFrom(`${specifier}`, importer);
    checkAttributes(url, options);
    const isNew = !findRecord(url)?.isComplete;
    if (needsRead(url)) await readGraph(url, new Set());
    const { root, levels } = loadGraph(url, define);
    const jobsToLoad = isNew ? jobsForLevels(levels) : 1;
    for (let job = 0; job < jobsToLoad; job++) await null;

    jobsToSettle = isNew ? importCosts.settling : importCosts.again - jobsToLoad;
    const evaluation = root.evaluate();
    if (promiseState(evaluation).state === 'pending') {
      jobsToSettle = importCosts.settlingAfterAwait;
      awaited = root;
    }
    // Awaiting the evaluation is the first of them.
    jobsToSettle--;
    await evaluation;
    return root.namespace;
  } catch (error) {
    if (awaited) noteLateFailure(error, awaited);
    throw claimRejection(error);
  } finally {
    for (let job = 0; job < jobsToSettle; job++) await null;
  }
}
