// Finds a file as a bundler for browsers does.
import { realPath } from 'native:module_files';
import { findFileOrMain, findPackageDirectory, isFile, isRelative, joinPath } from '../../modules/files.ts';
import { type Condition, exportedPath, importedSpecifier } from '../../modules/package_maps.ts';
import { directoryOf, packageAround, packageAt, splitBare } from '../../modules/packages.ts';

const runner = () =>
  require('../../modules/runner_resolution.ts') as typeof import('../../modules/runner_resolution.ts');

const EXTENSIONS = ['.js', '.mjs', '.cjs', '.json'];

/** Stands for a file that a package leaves out of browsers. */
export const LEFT_OUT = '/node_modules/(left out).cjs';

/** What the `browser` field of the package around `from` has in place of a file's path or a package's name. */
function replacementFor(wanted: string, from: string): string | undefined {
  const owner = packageAround(from);
  if (typeof owner?.manifest.browser !== 'object') return undefined;
  const expand = (name: string) =>
    isRelative(name) ? (findFileOrMain(joinPath(owner.directory, name), EXTENSIONS) ?? name) : name;
  const [, target] = Object.entries(owner.manifest.browser ?? {}).find(([key]) => expand(key) === wanted) ?? [];
  return target === false ? LEFT_OUT : target && expand(target);
}

function findInPackage(specifier: string, from: string, condition: Condition): string | undefined {
  const { name, subpath } = splitBare(specifier);
  const directory = findPackageDirectory(name, from);
  if (!directory) return undefined;
  const owner = packageAt(directory);
  if (owner?.manifest.exports) return exportedPath(owner, subpath, condition);
  const path = joinPath(directory, subpath);
  const { browser, module } = packageAt(path)?.manifest ?? {};
  const entry = [browser, condition === 'import' && module].find((field) => typeof field === 'string');
  return findFileOrMain(joinPath(path, entry ?? '.'), EXTENSIONS);
}

export function findForPage(given: string, from: string, condition: Condition): string | undefined {
  const isInPackage = from.includes('/node_modules/');
  let specifier = given.startsWith('#') ? importedSpecifier(packageAround(from), given, condition) : given;
  if (isInPackage && !isRelative(specifier)) specifier = replacementFor(specifier, from) ?? specifier;
  if (specifier === LEFT_OUT) return LEFT_OUT;
  let found = isInPackage ? undefined : runner().resolveLikeRunner(specifier, from);
  found ??= isRelative(specifier)
    ? findFileOrMain(joinPath(directoryOf(from), specifier), EXTENSIONS)
    : findInPackage(specifier, from, condition);
  if (!found || !isFile(found)) return undefined;
  return found.includes('/node_modules/') ? (replacementFor(found, found) ?? realPath(found)) : found;
}
