// What Jest, Vitest and bundlers add to Node's resolution: no need for an extension, `.js` for a TypeScript file, and the
// `paths` and `baseUrl` of the nearest tsconfig.json.
import { findFileOrMain, findMain, isFile, isRelative, joinPath, namesFolder } from './files.ts';
import { matchPattern } from './package_maps.ts';
import { directoryOf } from './packages.ts';
import { compilerOptionsFor } from './tsconfig.ts';

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json'];

function aliasedPaths(specifier: string, from: string): string[] {
  const { baseUrl, paths = {}, pathsFrom = '/' } = compilerOptionsFor(from);
  const match = matchPattern(Object.keys(paths), specifier);
  const targets = match ? paths[match.key].map((target) => target.split('*').join(match.star)) : [];
  return [...targets, ...(baseUrl ? [specifier] : [])].map((target) => joinPath(baseUrl ?? pathsFrom, target));
}

/** Undefined leaves the specifier to Node's own rules. */
export function resolveLikeRunner(specifier: string, from: string): string | undefined {
  const paths = isRelative(specifier) ? [joinPath(directoryOf(from), specifier)] : aliasedPaths(specifier, from);
  for (const path of paths) {
    const found =
      (namesFolder(specifier) ? findMain : findFileOrMain)(path, EXTENSIONS) ??
      [path.replace(/\.([cm]?)js$/, '.$1ts'), path.replace(/\.jsx?$/, '.tsx')].find(isFile);
    if (found) return found;
  }
  return undefined;
}
