// The options of the nearest tsconfig.json or jsconfig.json, as far as they change what runs.
import { readText } from 'native:module_files';
import { isFile, isRelative, joinPath } from './files.ts';
import { ancestorsOf, directoryOf, packageFolders, within } from './packages.ts';

export interface CompilerOptions {
  baseUrl?: string;
  paths?: Record<string, string[]>;
  /** The directory of the file that gave `paths`. */
  pathsFrom?: string;
  jsx?: string;
  jsxImportSource?: string;
  jsxFactory?: string;
  jsxFragmentFactory?: string;
}

const configs = new Map<string, CompilerOptions>();

/** A tsconfig.json may hold comments and trailing commas. */
function parseConfig(path: string) {
  const json = (readText(path) ?? '')
    .replace(/("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g, (_, text = '') => text)
    .replace(/("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])/g, (_, text = '') => text);
  try {
    return JSON.parse(json.trim() || '{}');
  } catch (error) {
    throw new SyntaxError(`${path}: ${(error as Error).message}`);
  }
}

function findExtended(specifier: string, directory: string): string | undefined {
  return (isRelative(specifier) ? [directory] : packageFolders(directory))
    .map((folder) => joinPath(folder, specifier))
    .flatMap((path) => [path, `${path}.json`, `${path}/tsconfig.json`])
    .find(isFile);
}

function optionsIn(path: string): CompilerOptions {
  const known = configs.get(path);
  if (known) return known;
  const options: CompilerOptions = {};
  configs.set(path, options);
  const directory = directoryOf(path);
  const { extends: extended = [], compilerOptions: own = {} as CompilerOptions } = parseConfig(path);
  for (const specifier of [extended].flat()) {
    const base = findExtended(specifier, directory);
    if (base) Object.assign(options, optionsIn(base));
  }
  Object.assign(options, own);
  if (own.baseUrl !== undefined) options.baseUrl = joinPath(directory, own.baseUrl);
  if (own.paths) options.pathsFrom = directory;
  return options;
}

export function compilerOptionsFor(path: string): CompilerOptions {
  const config = ancestorsOf(directoryOf(path))
    .flatMap((directory) => [within(directory, 'tsconfig.json'), within(directory, 'jsconfig.json')])
    .find(isFile);
  return config ? optionsIn(config) : {};
}

/** As JSON, for `rewrite/jsx.ts`. */
export function jsxOptionsFor(path: string): string {
  const { jsx, jsxImportSource, jsxFactory, jsxFragmentFactory } = compilerOptionsFor(path);
  return JSON.stringify({ jsx, jsxImportSource, jsxFactory, jsxFragmentFactory });
}
