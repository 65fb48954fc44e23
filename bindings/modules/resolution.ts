// From a specifier to a file, as `require` and `import` each find it:
// https://nodejs.org/api/modules.html#all-together, https://nodejs.org/api/esm.html#resolution-algorithm
import { rules } from 'native:host';
import { kindOf, nodePath, realPath } from 'native:module_files';
import { isBuiltin, isImportableBuiltin } from './builtins.ts';
import {
  findFileOrMain,
  findMain,
  findPackageDirectory,
  isFile,
  isRelative,
  joinPath,
  loadError,
  namesFolder,
  pathOfUrl,
  suffixOf,
  urlOfPath,
} from './files.ts';
import type { Condition } from './package_maps.ts';
import { directoryOf, type Package, packageAround, packageAt, splitBare } from './packages.ts';
import { followsRunner } from './settings.ts';

const maps = (): typeof import('./package_maps.ts') => require('./package_maps.ts');
const runner = (): typeof import('./runner_resolution.ts') => require('./runner_resolution.ts');

/** Hosts without ES modules predate `exports` too. */
function hasExports(owner: Package | undefined): owner is Package {
  return rules.esModules === true && owner?.manifest.exports != null;
}

/** A package may name itself. */
function ownExport(specifier: string, from: string, condition: Condition): string | undefined {
  const { name, subpath } = splitBare(specifier);
  const owner = packageAround(from);
  return hasExports(owner) && owner.manifest.name === name ? maps().exportedPath(owner, subpath, condition) : undefined;
}

function findRelative(specifier: string, directory: string, extensions: string[]): string | undefined {
  const path = joinPath(directory, specifier);
  return namesFolder(specifier) ? findMain(path, extensions) : findFileOrMain(path, extensions);
}

function findRequired(specifier: string, from: string, folders: string[], extensions: string[]): string | undefined {
  if (isRelative(specifier)) return findRelative(specifier, directoryOf(from), extensions);
  const own = ownExport(specifier, from, 'require');
  if (own) return own;
  const { name, subpath } = splitBare(specifier);
  for (const folder of [...folders, ...nodePath().split(':')]) {
    if (kindOf(folder) !== 'directory') continue;
    const owner = packageAt(`${folder}/${name}`);
    if (hasExports(owner)) return maps().exportedPath(owner, subpath, 'require');
    const found = findRelative(specifier, folder, extensions);
    if (found) return found;
  }
  return undefined;
}

/** The real path of the file, or the name of a built-in that a `#name` stands for. */
export function resolveRequire(
  given: string,
  from: string,
  folders: string[],
  extensions: string[],
): string | undefined {
  const isMapped = given.startsWith('#') && rules.esModules && packageAround(from)?.manifest.imports;
  const specifier = isMapped ? maps().importedSpecifier(packageAround(from), given, 'require') : given;
  if (isBuiltin(specifier)) return specifier;
  let found = followsRunner(from) ? runner().resolveLikeRunner(specifier, from) : undefined;
  found ??= findRequired(specifier, from, folders, extensions);
  return found && isFile(found) ? realPath(found) : undefined;
}

function findImportedPackage(specifier: string, from: string): string {
  const own = ownExport(specifier, from, 'import');
  if (own) return own;
  const { name, subpath } = splitBare(specifier);
  const directory = findPackageDirectory(name, from);
  if (!directory) throw loadError('ERR_MODULE_NOT_FOUND', `Cannot find package '${name}' imported from ${from}`);
  const owner = packageAt(directory);
  if (hasExports(owner)) return maps().exportedPath(owner, subpath, 'import');
  const path = joinPath(directory, subpath);
  if (subpath === '.') return findMain(directory, ['.js', '.json', '.node']) ?? `${directory}/index.js`;
  return (followsRunner(from) && findFileOrMain(path, ['.js', '.json'])) || path;
}

/** The URL of a module, whether or not it exists, as `import.meta.resolve` gives it. */
export function locateImport(given: string, from: string): string {
  const specifier = given.startsWith('#') ? maps().importedSpecifier(packageAround(from), given, 'import') : given;
  if (isImportableBuiltin(specifier)) return `node:${specifier.replace('node:', '')}`;
  const isFileUrl = specifier.startsWith('file:');
  if (!isFileUrl && /^[a-z][a-z\d+.-]*:/i.test(specifier)) return specifier;
  const likeRunner = followsRunner(from) ? runner().resolveLikeRunner(specifier, from) : undefined;
  if (likeRunner) return urlOfPath(likeRunner);
  if (!isFileUrl && !isRelative(specifier)) return urlOfPath(findImportedPackage(specifier, from));
  return urlOfPath(joinPath(directoryOf(from), pathOfUrl(specifier))) + suffixOf(specifier);
}

export function resolveImport(specifier: string, from: string): string {
  const url = locateImport(specifier, from);
  if (!url.startsWith('file:')) return url;
  const path = pathOfUrl(url);
  if (isFile(path)) return urlOfPath(realPath(path)) + suffixOf(url);
  if (kindOf(path) === 'directory') {
    const message = `Directory import '${path}' is not supported resolving ES modules imported from ${from}`;
    throw loadError('ERR_UNSUPPORTED_DIR_IMPORT', message);
  }
  throw loadError('ERR_MODULE_NOT_FOUND', `Cannot find module '${path}' imported from ${from}`);
}
