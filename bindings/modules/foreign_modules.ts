// Built-ins, CommonJS and JSON as an ES module imports them.
import { commonJsExports } from 'native:compiler';
import { rules } from 'native:host';
import { isBuiltin, loadBuiltin } from './builtins.ts';
import { facade, importedNames } from './facade.ts';
import { loadError, pathOfUrl, readSource } from './files.ts';
import { formatOf } from './formats.ts';
import { type Definition, findRecord, type ModuleRecord } from './graph.ts';
import { directoryOf, packageFolders } from './packages.ts';
import { followsRunner } from './settings.ts';

const files = (): typeof import('./require_file.ts') => require('./require_file.ts');

/** In a URL, it is followed by the names that one importer asks for. */
const ASKING_FOR = '#importing=';

function splitNames(url: string): [string, string[] | undefined] {
  const [plain, names] = url.split(ASKING_FOR);
  return [plain, names?.split(',').filter(Boolean)];
}

/**
 * Gives an importer a facade of its own, where that matters. Reading every export of a built-in would load all its
 * lazy parts, and a test runner lets a test import any name from CommonJS or JSON.
 */
export function narrow(url: string, specifier: string, importerSource: string, importerPath: string): string {
  if (!url.startsWith('node:')) {
    if (!followsRunner(importerPath) || !url.startsWith('file:')) return url;
    const path = pathOfUrl(url);
    if (!path.endsWith('.json') && formatOf(readSource(path), path) === 'module') return url;
  }
  const names = importedNames(importerSource, specifier);
  return names ? url + ASKING_FOR + names.join() : url;
}

export function defineBuiltin(url: string): Definition {
  const [plain, asked] = splitNames(url);
  const specifier = [plain.slice('node:'.length), plain].find(isBuiltin);
  if (!specifier) throw loadError('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${plain}`);
  const builtin = loadBuiltin(specifier) as object;
  const names = asked?.filter((name) => name in builtin) ?? Object.keys(builtin);
  return facade(url, names, () => ({ default: builtin, named: builtin }));
}

export function defineJson(url: string, path: string): Definition {
  const value = files().requireFile(path, undefined);
  return facade(url, splitNames(url)[1] ?? [], () => ({ default: value, named: value }));
}

/** The exports that can be told from the source without running it, as Node tells them. */
function detectExports(path: string, seen = new Set<string>()): string[] {
  if (seen.has(path) || !/\.c?[jt]s$/.test(path)) return [];
  seen.add(path);
  const found: { exports: string[]; reexports: string[] } = JSON.parse(commonJsExports(readSource(path), path));
  const { resolveRequire } = require('./resolution.ts') as typeof import('./resolution.ts');
  const folders = packageFolders(directoryOf(path));
  const passedOn = found.reexports.flatMap((specifier) => {
    const target = resolveRequire(specifier, path, folders, ['.js']);
    return target ? detectExports(target, seen) : [];
  });
  return [...found.exports, ...passedOn];
}

export function defineCommonJs(url: string, path: string): Definition {
  const asked = splitNames(url)[1];
  const names = asked ?? [...detectExports(path), ...(rules.asyncModuleLoader ? [] : ['module.exports'])];
  return facade(url, names, () => {
    const record = findRecord(url) as ModuleRecord;
    record.isRunning = true;
    try {
      const exported = files().requireFile(path, undefined) as { __esModule?: boolean; default?: unknown };
      return { default: asked && exported?.__esModule ? exported.default : exported, named: exported };
    } finally {
      record.isRunning = false;
    }
  });
}
