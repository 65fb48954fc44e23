// Words a syntax error as V8 does. The engine's own messages say too little ("expecting ';'").
import { parse } from 'acorn';
import type { SourceKind } from './pipeline.ts';

interface ParseError extends SyntaxError {
  pos: number;
  loc: { line: number; column: number };
}

function unexpectedToken(before: string, rest: string): string {
  if (/\bawait\s*$/.test(before) || /^await\b/.test(rest)) {
    return 'await is only valid in async functions and the top level bodies of modules';
  }
  if (rest.trim() === '') return 'Unexpected end of input';
  if (/^['"]/.test(rest)) return 'Unexpected string';
  if (/^\d/.test(rest)) return 'Unexpected number';
  const word = /^[\p{ID_Continue}$]+/u.exec(rest)?.[0];
  return word ? `Unexpected identifier '${word}'` : `Unexpected token '${/^(=>|\.\.\.|.)/su.exec(rest)?.[0]}'`;
}

/** Pasting from a page or a word processor brings characters that look right, or cannot be seen. */
function unexpectedCharacter(rest: string): string {
  const point = rest.codePointAt(0) ?? 0;
  const code = `U+${point.toString(16).toUpperCase().padStart(4, '0')}`;
  if (/^[‘’“”„]/.test(rest))
    return `Invalid or unexpected token: the typographic quote ${rest[0]} (${code}). Use ' or "`;
  if (/^@[\w$]/.test(rest)) return 'Invalid or unexpected token: a decorator, which has to be compiled first';
  if (/^\p{C}/u.test(rest)) return `Invalid or unexpected token: the invisible character ${code}`;
  return `Invalid or unexpected token: the character ${String.fromCodePoint(point)} (${code})`;
}

function reword({ message, pos }: ParseError, source: string): string {
  const rest = source.slice(pos, pos + 200);
  const plain = message.replace(/ \(\d+:\d+\)$/, '');
  if (source.includes('\0')) return 'The source holds NUL bytes, so it is UTF-16 or not text. Save it as UTF-8';
  if (plain.startsWith('Unexpected token')) return unexpectedToken(source.slice(Math.max(0, pos - 80), pos), rest);
  if (plain.startsWith('Unexpected character')) return unexpectedCharacter(rest);
  if (plain.includes("'import.meta' outside")) return "Cannot use 'import.meta' outside a module";
  if (!plain.includes("'sourceType: module'")) return plain;
  return rest.startsWith('import') ? 'Cannot use import statement outside a module' : "Unexpected token 'export'";
}

export function describeSyntaxError(source: string, fileName: string, kind: SourceKind): string {
  let text = source;
  try {
    if (/\.([cm]?ts|[jt]sx)$/.test(fileName)) text = require('./typescript.ts').transpile(source, fileName);
    parse(text, { ecmaVersion: 'latest', sourceType: kind });
    return '';
  } catch (error) {
    const { loc } = error as ParseError;
    return loc ? `${loc.line} ${loc.column + 1} ${reword(error as ParseError, text)}` : '';
  }
}
