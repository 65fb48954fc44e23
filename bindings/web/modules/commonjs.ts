// CommonJS packages in a page.
import { compileCommonJs, firstSyntaxError } from 'native:compiler';
import { expectCompiling } from 'native:web';
import { detectExports, facade, splitNames } from '../../modules/facade.ts';
import { pathOfUrl, readSource } from '../../modules/files.ts';
import { type Definition, loadGraph } from '../../modules/graph.ts';
import { directoryOf, packageAround } from '../../modules/packages.ts';
import { urlFor } from '../resources.ts';
import { defineModule } from './loader.ts';
import { findForPage, LEFT_OUT } from './packages.ts';

interface Loaded {
  module: { exports: unknown };
  /** From each specifier that it has required to a path. */
  required: Record<string, string>;
}

export const loadedFiles = new Map<string, Loaded>();

/** What a development server sets up. Without it React advertises its tools, and Vue warns and waits 3 s for its own. */
export const prelude = `globalThis.__REACT_DEVTOOLS_GLOBAL_HOOK__ ??= { isDisabled: true };
globalThis.__VUE_OPTIONS_API__ ??= true;
globalThis.__VUE_PROD_DEVTOOLS__ ??= false;
globalThis.__VUE_PROD_HYDRATION_MISMATCH_DETAILS__ ??= false;
globalThis.__VUE_DEVTOOLS_GLOBAL_HOOK__ ??= { emit() {}, on() {}, once() {}, off() {} };`;

const sourceOf = (path: string) => (path === LEFT_OUT ? '' : readSource(path));
const verdicts = new Map<string, boolean>();

/** Outside packages, only a name says so. */
export function isCommonJs(path: string): boolean {
  if (!path.endsWith('.js') || !path.includes('/node_modules/')) return path.endsWith('.cjs');
  const parses = () => firstSyntaxError(sourceOf(path), path, 'commonjs') === Number.POSITIVE_INFINITY;
  const verdict = verdicts.get(path) ?? (packageAround(path)?.manifest.type !== 'module' && parses());
  verdicts.set(path, verdict);
  return verdict;
}

function requireModule(path: string): unknown {
  const { root } = loadGraph(urlFor(path), defineModule);
  root.evaluateNow();
  return path.endsWith('.json') ? root.namespace.default : { __esModule: true, ...root.namespace };
}

function requireFile(path: string): unknown {
  const known = loadedFiles.get(path);
  if (known) return known.module.exports;
  const { module, required }: Loaded = { module: { exports: {} }, required: {} };
  loadedFiles.set(path, { module, required });
  function requireFromFile(specifier: string): unknown {
    const found = findForPage(specifier, path, 'require');
    if (!found) throw new Error(`Cannot find module '${specifier}' for a browser, from ${path}`);
    required[specifier] = found;
    return isCommonJs(found) ? requireFile(found) : requireModule(found);
  }
  const source = sourceOf(path);
  const body = compileCommonJs(source, path);
  expectCompiling(source.length);
  body.call(module.exports, module.exports, requireFromFile, module, path, directoryOf(path));
  return module.exports;
}

export function defineCommonJs(url: string): Definition {
  const path = pathOfUrl(url);
  const find = (specifier: string, from: string) => findForPage(specifier, from, 'require');
  return facade(url, splitNames(url)[1] ?? detectExports(path, find), () => {
    const exported = requireFile(path) as { __esModule?: boolean; default?: unknown };
    return { default: exported?.__esModule ? exported.default : exported, named: exported };
  });
}

new Function(prelude)();
