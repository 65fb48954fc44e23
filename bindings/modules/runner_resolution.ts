// What Jest and Vitest add to Node's resolution: no need for an extension, `.js` for a TypeScript file, and the
// `paths` and `baseUrl` of the nearest tsconfig.json.
import { readText } from 'native:module_files';
import { findFileOrMain, isFile, isRelative, joinPath } from './files.ts';
import { matchPattern } from './package_maps.ts';
import { ancestorsOf, directoryOf, packageFolders, within } from './packages.ts';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

interface Aliases {
  baseUrl?: string;
  paths?: Record<string, string[]>;
  /** The directory of the file that gave `paths`. */
  pathsFrom?: string;
}

const configs = new Map<string, Aliases>();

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

function aliasesIn(path: string): Aliases {
  const known = configs.get(path);
  if (known) return known;
  const aliases: Aliases = {};
  configs.set(path, aliases);
  const directory = directoryOf(path);
  const { extends: extended = [], compilerOptions: { baseUrl, paths } = {} as Aliases } = parseConfig(path);
  for (const specifier of [extended].flat()) {
    const base = findExtended(specifier, directory);
    if (base) Object.assign(aliases, aliasesIn(base));
  }
  if (baseUrl !== undefined) aliases.baseUrl = joinPath(directory, baseUrl);
  if (paths) Object.assign(aliases, { paths, pathsFrom: directory });
  return aliases;
}

function aliasedPaths(specifier: string, from: string): string[] {
  const config = ancestorsOf(directoryOf(from))
    .flatMap((directory) => [within(directory, 'tsconfig.json'), within(directory, 'jsconfig.json')])
    .find(isFile);
  if (!config) return [];
  const { baseUrl, paths = {}, pathsFrom = '/' } = aliasesIn(config);
  const match = matchPattern(Object.keys(paths), specifier);
  const targets = match ? paths[match.key].map((target) => target.split('*').join(match.star)) : [];
  return [...targets, ...(baseUrl ? [specifier] : [])].map((target) => joinPath(baseUrl ?? pathsFrom, target));
}

/** Undefined leaves the specifier to Node's own rules. */
export function resolveLikeRunner(specifier: string, from: string): string | undefined {
  const paths = isRelative(specifier) ? [joinPath(directoryOf(from), specifier)] : aliasedPaths(specifier, from);
  for (const path of paths) {
    const found =
      findFileOrMain(path, EXTENSIONS) ??
      [path.replace(/\.([cm]?)js$/, '.$1ts'), path.replace(/\.jsx?$/, '.tsx')].find(isFile);
    if (found) return found;
  }
  return undefined;
}
