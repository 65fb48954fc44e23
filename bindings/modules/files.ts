// Paths, file URLs and the files behind them, as the loaders need them.
import { kindOf, readText, workingDirectory } from 'native:module_files';
import { directoryOf, packageAt, packageFolders, within } from './packages.ts';

export function loadError(code: string, message: string, Type: ErrorConstructor = Error): Error {
  return Object.assign(new Type(message), { code });
}

export function readSource(path: string): string {
  const text = readText(path);
  if (text === undefined) throw loadError('ENOENT', `Cannot read the module '${path}'`);
  return text;
}

export function urlOfPath(path: string): string {
  return `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
}

/** The query and the fragment, which make another instance of the same file. */
export function suffixOf(url: string): string {
  const start = url.search(/[?#]/);
  return start < 0 ? '' : url.slice(start);
}

/** Takes a file URL, or a specifier that is relative to one. */
export function pathOfUrl(url: string): string {
  return decodeURIComponent(url.slice(0, url.length - suffixOf(url).length).replace(/^file:(\/\/[^/]*)?/, ''));
}

export function isRelative(specifier: string): boolean {
  return /^(\.\.?(\/|$)|\/)/.test(specifier);
}

export const namesFolder = (specifier: string): boolean => /(^|\/)\.{0,2}$/.test(specifier);

export function joinPath(directory: string, relative: string): string {
  const parts: string[] = [];
  for (const part of (relative.startsWith('/') ? relative : `${directory}/${relative}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

export function absolutePath(path: string): string {
  return joinPath(workingDirectory(), path);
}

export function isFile(path: string): boolean {
  return kindOf(path) === 'file';
}

/** The nearest installed copy of a package, as seen from a file. */
export function findPackageDirectory(name: string, from: string): string | undefined {
  return packageFolders(directoryOf(from))
    .map((folder) => `${folder}/${name}`)
    .find((candidate) => kindOf(candidate) === 'directory');
}

export function findFile(path: string, extensions: string[]): string | undefined {
  return isFile(path) ? path : extensions.map((extension) => path + extension).find(isFile);
}

/** The file that a directory stands for: its package's `main`, or its index. */
export function findMain(directory: string, extensions: string[]): string | undefined {
  const findIndex = (folder: string) => extensions.map((extension) => within(folder, `index${extension}`)).find(isFile);
  const main = packageAt(directory)?.manifest.main;
  if (typeof main !== 'string') return findIndex(directory);
  const path = joinPath(directory, main);
  return findFile(path, extensions) ?? findIndex(path) ?? findIndex(directory);
}

export function findFileOrMain(path: string, extensions: string[]): string | undefined {
  return findFile(path, extensions) ?? findMain(path, extensions);
}
