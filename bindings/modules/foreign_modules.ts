// Built-ins, CommonJS and JSON as an ES module imports them.
import { rules } from 'native:host';
import { isImportableBuiltin, loadBuiltin } from './builtins.ts';
import { askingFor, detectExports, facade, splitNames } from './facade.ts';
import { loadError, pathOfUrl, readSource } from './files.ts';
import { formatOf } from './formats.ts';
import { type Definition, findRecord, type ModuleRecord } from './graph.ts';
import { directoryOf, packageFolders } from './packages.ts';
import { followsRunner } from './settings.ts';

const files = (): typeof import('./require_file.ts') => require('./require_file.ts');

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
  return askingFor(url, specifier, importerSource);
}

export function defineBuiltin(url: string): Definition {
  const [plain, asked] = splitNames(url);
  const specifier = [plain.slice('node:'.length), plain].find(isImportableBuiltin);
  if (!specifier) throw loadError('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${plain}`);
  const builtin = loadBuiltin(specifier) as object;
  const names = asked?.filter((name) => name in builtin) ?? Object.keys(builtin);
  return facade(url, names, () => ({ default: builtin, named: builtin }));
}

export function defineJson(url: string, path: string): Definition {
  const value = files().requireFile(path, undefined);
  return facade(url, splitNames(url)[1] ?? [], () => ({ default: value, named: value }));
}

function findReexport(specifier: string, path: string): string | undefined {
  const { resolveRequire } = require('./resolution.ts') as typeof import('./resolution.ts');
  return resolveRequire(specifier, path, packageFolders(directoryOf(path)), ['.js']);
}

export function defineCommonJs(url: string, path: string): Definition {
  const asked = splitNames(url)[1];
  const names = asked ?? [...detectExports(path, findReexport), ...(rules.asyncModuleLoader ? [] : ['module.exports'])];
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
