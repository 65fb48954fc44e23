// ES modules that present an object from elsewhere: a built-in, a CommonJS module or JSON.
import { commonJsExports } from 'native:compiler';
import { readSource } from './files.ts';
import type { Definition } from './graph.ts';

/** `load` runs when the facade's turn comes, and each name is read from its result once. */
export function facade(
  name: string,
  names: Iterable<string>,
  load: () => { default: unknown; named: unknown },
): Definition {
  const lines = ['const loaded = import.meta.load();', 'export default loaded.default;'];
  for (const [index, key] of [...new Set(names)].filter((key) => key !== 'default').entries()) {
    const quoted = JSON.stringify(key);
    const value = key === 'module.exports' ? 'loaded.default' : `loaded.named?.[${quoted}]`;
    lines.push(`const _${index} = ${value}; export { _${index} as ${quoted} };`);
  }
  return { name, source: lines.join('\n'), resolve: (specifier) => specifier, meta: () => ({ load }) };
}

/** How far ahead of its specifier an import has its `* as name`, or the end of its braces. */
const NEARBY = 500;

const isQuote = (character: string | undefined) => character === "'" || character === '"';

/** The `{ … }` or `* as name` ahead of a `from` that ends at `end`, if there is one. */
function clauseBefore(source: string, end: number): string {
  const head = source.slice(Math.max(0, end - NEARBY), end).trimEnd();
  if (!head.endsWith('from')) return '';
  if (!/\}\s*from$/.test(head)) return /\*[^*;'"]*(?=from$)/.exec(head)?.[0] ?? '';
  return source.slice(source.lastIndexOf('{', end), source.lastIndexOf('}', end));
}

/**
 * Every word between the braces of a source's imports from `specifier`, which is at least the names that it needs.
 * Undefined if it takes the whole namespace, or if the import is one that JSX adds.
 */
function importedNames(source: string, specifier: string): string[] | undefined {
  let names: string[] | undefined;
  // A bundle is too long for a regular expression to search, so it gets only the statement before each mention.
  for (let at = source.indexOf(specifier, 1); at >= 0; at = source.indexOf(specifier, at + 1)) {
    if (!isQuote(source[at - 1]) || !isQuote(source[at + specifier.length])) continue;
    const clause = clauseBefore(source, at - 1);
    if (clause.startsWith('*')) return undefined;
    names = [...(names ?? []), ...(clause.match(/[\w$]+/g) ?? [])];
  }
  return names;
}

/** In a URL, it is followed by the names that one importer asks for. */
const ASKING_FOR = '#importing=';

export function askingFor(url: string, specifier: string, importerSource: string): string {
  const names = importedNames(importerSource, specifier);
  return names ? url + ASKING_FOR + names.join() : url;
}

export function splitNames(url: string): [string, string[] | undefined] {
  const [plain, names] = url.split(ASKING_FOR);
  return [plain, names?.split(',').filter(Boolean)];
}

type FindFile = (specifier: string, from: string) => string | undefined;

/** The exports of a CommonJS file that can be told without running it, as Node tells them. */
export function detectExports(path: string, find: FindFile, seen = new Set<string>()): string[] {
  if (seen.has(path) || !/\.c?[jt]s$/.test(path)) return [];
  seen.add(path);
  const found: { exports: string[]; reexports: string[] } = JSON.parse(commonJsExports(readSource(path), path));
  const passedOn = found.reexports.flatMap((specifier) => {
    const target = find(specifier, path);
    return target ? detectExports(target, find, seen) : [];
  });
  return [...found.exports, ...passedOn];
}
