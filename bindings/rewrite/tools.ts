// All that needs a parser. `tools.cpp` calls these in a realm of their own, and keeps each answer for the process.
import type { PassName, SourceKind } from './pipeline.ts';

const pipeline = (): typeof import('./pipeline.ts') => require('./pipeline.ts');

/** `settings` is the kind of source, then the names of the passes, with spaces between. Empty if it does not parse. */
export function rewrite(source: string, fileName: string, settings: string): string {
  const [kind, ...passes] = settings.split(' ');
  return pipeline().rewrite(source, kind as SourceKind, fileName, passes as PassName[]) ?? '';
}

export function stripTypes(source: string, fileName: string, jsxOptions: string): string {
  return require('./typescript.ts').stripTypes(source, fileName, jsxOptions);
}

export function compileSvelte(source: string, fileName: string, settings: string): string {
  return require('./svelte.ts').compileSvelte(source, fileName, settings);
}

/** Empty if the parser finds no fault. Otherwise the line, the column and the message, with spaces between. */
export function describeSyntaxError(source: string, fileName: string, kind: string): string {
  return require('./syntax_error.ts').describeSyntaxError(source, fileName, kind);
}

/** 'true' or 'false', or empty if it does not parse. */
export function awaitsAtTopLevel(source: string): string {
  return String(pipeline().awaitsAtTopLevel(source) ?? '');
}

/** `{ exports, reexports }` as JSON, or empty if it does not parse. */
export function commonJsExports(source: string): string {
  const lexer = require('cjs-module-lexer');
  try {
    return JSON.stringify(lexer.parse(source));
  } catch {
    return '';
  }
}
