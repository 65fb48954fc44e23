// The ES modules of one realm. A whole graph is read and checked here before the engine links any of it.

import { hasTopLevelAwait, moduleRequests } from 'native:compiler';
import { promiseState } from 'native:engine';
import { rules } from 'native:host';
import { evaluateModule, namespaceOf } from 'native:linker';

/** What a host makes of a URL. */
export interface Definition {
  /** What stacks show, unique among modules. */
  name: string;
  source: string;
  /** From a specifier in the source to a URL. */
  resolve(specifier: string): string;
  /** The properties of `import.meta`. */
  meta(): object;
}

export type Define = (url: string) => Definition;

const byUrl = new Map<string, ModuleRecord>();
const byName = new Map<string, ModuleRecord>();

function forImport<T>(importer: Definition, specifier: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw require('./link_error.ts').blameImport(error, importer, specifier);
  }
}

export class ModuleRecord {
  readonly definition: Definition;
  /** From each specifier that the source imports to its URL. */
  readonly requests: Map<string, string>;
  /** Whether everything that it imports, however indirectly, has been read. */
  isComplete = false;
  /** Whether the engine is known to be in the middle of its body, or of a body that it waits for. */
  isRunning = false;
  #evaluation: Promise<void> | undefined;

  constructor(url: string, definition: Definition) {
    const specifiers = moduleRequests(definition.source, definition.name);
    this.definition = definition;
    this.requests = new Map(
      specifiers.map((specifier) => [specifier, forImport(definition, specifier, () => definition.resolve(specifier))]),
    );
    byUrl.set(url, this);
    byName.set(definition.name, this);
  }

  get namespace(): Record<string, unknown> {
    return namespaceOf(this.definition.name);
  }

  /** This module and all that it imports, however indirectly. */
  reachable(): ModuleRecord[] {
    const reached = new Set<ModuleRecord>([this]);
    for (const record of reached) {
      for (const url of record.requests.values()) reached.add(byUrl.get(url) as ModuleRecord);
    }
    return [...reached];
  }

  awaitsAtTopLevel(): boolean {
    return this.reachable().some(({ definition }) => hasTopLevelAwait(definition.source, definition.name));
  }

  /** Runs as much of the graph as needs no top-level await. Throws at once if an import names no export. */
  evaluate(): Promise<void> {
    if (this.#evaluation) return this.#evaluation;
    if (rules.topLevelAwait === false && this.awaitsAtTopLevel()) throw new SyntaxError('Unexpected reserved word');
    this.isRunning = true;
    try {
      this.#evaluation = evaluateModule(this.definition.name);
      return this.#evaluation;
    } catch (error) {
      throw require('./link_error.ts').explainLinkError(error, byName.values());
    } finally {
      this.isRunning = false;
    }
  }

  /** For a graph with no top-level await. Throws what it threw. */
  evaluateNow(): void {
    const evaluation = this.evaluate();
    const { state, value } = promiseState(evaluation);
    if (state !== 'rejected') return;
    evaluation.catch(() => {});
    throw require('./link_error.ts').claimRejection(value);
  }
}

export function findRecord(url: string): ModuleRecord | undefined {
  return byUrl.get(url);
}

export const allRecords = (): Iterable<[url: string, record: ModuleRecord]> => byUrl;

export function recordOf(url: string, define: Define): ModuleRecord {
  return byUrl.get(url) ?? new ModuleRecord(url, define(url));
}

/** Reads what is missing of a graph. `levels` has the modules that were visited, by their distance from the root. */
export function loadGraph(url: string, define: Define): { root: ModuleRecord; levels: ModuleRecord[][] } {
  const root = recordOf(url, define);
  const seen = new Set([root]);
  const levels = [[root]];
  for (const level of levels) {
    const next: ModuleRecord[] = [];
    for (const record of level.filter(({ isComplete }) => !isComplete)) {
      for (const [specifier, request] of record.requests) {
        const dependency = forImport(record.definition, specifier, () => recordOf(request, define));
        if (!seen.has(dependency)) next.push(dependency);
        seen.add(dependency);
      }
    }
    if (next.length > 0) levels.push(next);
  }
  for (const record of seen) record.isComplete = true;
  return { root, levels };
}

/** Called by the engine as it links. An `import()` inside `eval` comes here too, since nothing rewrites it. */
export function linkTarget(specifier: string, importer: string): string {
  const known = byUrl.get(byName.get(importer)?.requests.get(specifier) ?? '');
  return (known ?? require('./dynamic_import.ts').loadNow(specifier, importer)).definition.name;
}

/** Called by the engine for each name that `linkTarget` gave. */
export function sourceNamed(name: string): string | undefined {
  return byName.get(name)?.definition.source;
}

/** Called by the engine once it has the module. */
export function fillMeta(name: string, meta: object): void {
  Object.assign(meta, byName.get(name)?.definition.meta());
}
