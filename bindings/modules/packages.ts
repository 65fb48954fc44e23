// Finds and reads package.json files. Every entry script comes through here, so it loads nothing else.
import { readText } from 'native:module_files';

export interface Manifest {
  name?: string;
  type?: string;
  main?: unknown;
  module?: unknown;
  browser?: unknown;
  exports?: unknown;
  imports?: unknown;
}

export interface Package {
  directory: string;
  manifest: Manifest;
}

const packages = new Map<string, Package | undefined>();

export function directoryOf(path: string): string {
  const end = path.lastIndexOf('/');
  return end < 0 ? '.' : path.slice(0, end) || '/';
}

export function within(directory: string, name: string): string {
  return directory === '/' ? `/${name}` : `${directory}/${name}`;
}

/** A directory and those above it, innermost first. */
export function ancestorsOf(directory: string): string[] {
  const parent = directoryOf(directory);
  return parent === directory ? [directory] : [directory, ...ancestorsOf(parent)];
}

function parseManifest(text: string, path: string): Manifest {
  try {
    return Object(JSON.parse(text));
  } catch (cause) {
    const error = new Error(`Invalid package config ${path}: ${(cause as Error).message}`);
    throw Object.assign(error, { code: 'ERR_INVALID_PACKAGE_CONFIG' });
  }
}

export function packageAt(directory: string): Package | undefined {
  if (!packages.has(directory)) {
    const path = within(directory, 'package.json');
    const text = readText(path);
    packages.set(directory, text === undefined ? undefined : { directory, manifest: parseManifest(text, path) });
  }
  return packages.get(directory);
}

/** The package that a file belongs to. */
export function packageAround(path: string): Package | undefined {
  const directory = directoryOf(path);
  if (directory.endsWith('/node_modules')) return undefined;
  return packageAt(directory) ?? (directory === path ? undefined : packageAround(directory));
}

/** Where a bare specifier is looked for, from a directory. */
export function packageFolders(directory: string): string[] {
  return ancestorsOf(directory)
    .filter((ancestor) => !ancestor.endsWith('/node_modules'))
    .map((ancestor) => within(ancestor, 'node_modules'));
}

export function splitBare(specifier: string): { name: string; subpath: string } {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: `.${specifier.slice(name.length)}` };
}
