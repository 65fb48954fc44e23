// ES modules that present an object from elsewhere: a built-in, a CommonJS module or JSON.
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

/**
 * Every word between the braces of a source's imports from `specifier`, which is at least the names that it needs.
 * Undefined if it takes the whole namespace.
 */
export function importedNames(source: string, specifier: string): string[] | undefined {
  const quoted = `['"]${specifier.replace(/[^\w/]/g, '\\$&')}['"]`;
  const clauses = source.match(new RegExp(`(\\{[^{}]*\\}|\\*[^*;'"]*?)\\s*(?=from\\s*${quoted})`, 'g')) ?? [];
  if (clauses.some((clause) => clause.startsWith('*'))) return undefined;
  return clauses.join().match(/[\w$]+/g) ?? [];
}
