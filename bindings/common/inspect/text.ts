// Primitives as they print inside an object, and the width of text on a terminal.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: control characters are the subject here
import type { Walk } from './options.ts';

const escapes: Record<string, string> = { '\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r', '\\': '\\' };

function escapeCharacter(character: string): string {
  const hex = character.charCodeAt(0).toString(16);
  return `\\${escapes[character] ?? (hex.length > 2 ? `u${hex}` : `x${hex.toUpperCase().padStart(2, '0')}`)}`;
}

export const escapeText = (text: string): string =>
  text.replace(/[\0-\x1f\\\x7f-\x9f\ud800-\udfff]/gu, escapeCharacter);

/** Quotes with the first kind of mark that the text does not contain. */
export function quote(text: string): string {
  const escaped = escapeText(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes('`') && !text.includes('${')) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

export const more = (count: number, noun: string): string => `... ${count} more ${noun}${count > 1 ? 's' : ''}`;

export function numberText(value: number | bigint, separate = false): string {
  const text = Object.is(value, -0) ? '-0' : `${value}${typeof value === 'bigint' ? 'n' : ''}`;
  if (!separate || text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+n?$)/g, '_');
  return fraction ? `${grouped}.${fraction.replace(/\d{3}(?!$)/g, '$&_')}` : grouped;
}

function stringText({ options, indent }: Walk, value: string): string {
  const shown = value.slice(0, options.maxStringLength ?? undefined);
  const rest = shown.length < value.length ? more(value.length - shown.length, 'character') : '';
  const tooLong = options.compact !== true && shown.length > 16 && shown.length > options.breakLength - indent - 4;
  const lines = tooLong ? shown.split(/(?<=\n)/) : [shown];
  return lines.map((line) => options.stylize(quote(line), 'string')).join(` +\n${' '.repeat(indent + 2)}`) + rest;
}

export function primitiveText(walk: Walk, value: unknown): string {
  const { stylize, numericSeparator } = walk.options;
  if (typeof value === 'string') return stringText(walk, value);
  const isNumeric = typeof value === 'number' || typeof value === 'bigint';
  return stylize(
    isNumeric ? numberText(value, numericSeparator) : String(value),
    value === null ? 'null' : typeof value,
  );
}

export function stripControlSequences(text: string): string {
  return text.replace(/\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b[[()#]|\x9b)[\d;:?]*[@-~]|\x1b[=><78c]/g, '');
}

/** The number of terminal columns that the text fills. */
export function displayWidth(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  const wide =
    /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}]/gu;
  const visible = stripControlSequences(text).replace(/[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/gu, '');
  return [...visible].length + (visible.match(wide)?.length ?? 0);
}
