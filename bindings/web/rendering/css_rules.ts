// The rules of a style sheet, filed by what an element needs in order to match them.
import { parse, type Selector, stringify } from 'css-what';
import { compile, type Element as Piece } from 'stylis';

export interface Rule {
  /** Empty for a rule on the host itself. */
  selector: string;
  /** For a selector that begins with `:host`: what that must match, and what may be `*`. */
  host?: string;
  /** Rules of higher weight win, and among equals the later. */
  weight: number;
  position: number;
  media: string[];
  declarations: [name: string, value: string][];
}

export interface ParsedSheet {
  /** By `#id`, `.class`, tag name, `:host` or `*`. */
  rules: Map<string, Rule[]>;
  keyframes: Set<string>;
  /** What was not understood, as far as it may start a transition or an animation. */
  leftOut?: string;
}

const ID = 10_000;
const CLASS = 100;
const UNLAYERED = 100 * ID;

function specificity(parts: Selector[]): number {
  return parts.reduce((sum, part) => {
    if (part.type === 'tag') return sum + 1;
    if (part.type === 'attribute') return sum + (part.name === 'id' && part.ignoreCase === 'quirks' ? ID : CLASS);
    if (part.type !== 'pseudo' || part.name === 'where') return sum;
    const inner = Array.isArray(part.data) ? Math.max(...part.data.map(specificity)) : 0;
    return sum + inner + (/^(is|not|has)$/.test(part.name) ? 0 : CLASS);
  }, 0);
}

const isCombinator = ({ type }: Selector) => /^(descendant|child|sibling|adjacent)$/.test(type);

function keyOf(parts: Selector[]): string {
  const keys = parts.slice(parts.findLastIndex(isCombinator) + 1).flatMap((part) => {
    if (part.type === 'tag') return part.name.toLowerCase();
    return part.type === 'attribute' && part.ignoreCase === 'quirks'
      ? (part.name === 'id' ? '#' : '.') + part.value
      : [];
  });
  return keys.at(-1) ?? (parts.length > 0 ? '*' : ':host');
}

/** Undefined for a selector of something that we do not have, such as `::before`. */
function readSelector(text: string) {
  const [parts] = parse(text);
  if (parts.some(({ type }) => type === 'pseudo-element')) return undefined;
  const [first, second] = parts;
  const weight = specificity(parts);
  if (first.type !== 'pseudo' || first.name !== 'host') return { key: keyOf(parts), selector: text, weight };
  if (second && !isCombinator(second)) return undefined;
  const host = Array.isArray(first.data) ? stringify(first.data) : '*';
  return { key: keyOf(parts.slice(2)), selector: stringify([parts.slice(2)]), host, weight };
}

function tryToRead(text: string) {
  try {
    return readSelector(text);
  } catch {
    return undefined;
  }
}

export function parseSheet(text: string): ParsedSheet {
  const sheet: ParsedSheet = { rules: new Map(), keyframes: new Set() };
  let position = 0;

  function addRule({ props, children }: Piece, media: string[], layer: number): void {
    const declarations = (children as Piece[])
      .filter(({ type }) => type === 'decl')
      .map((each): [string, string] => [each.props as string, each.children as string]);
    for (const written of props) {
      const read = tryToRead(written);
      if (!read && declarations.some(([name]) => /^(transition|animation)/.test(name))) sheet.leftOut ??= written;
      if (!read) continue;
      const filed = sheet.rules.get(read.key) ?? [];
      filed.push({ ...read, weight: read.weight + layer, position: position++, media, declarations });
      sheet.rules.set(read.key, filed);
    }
  }

  function addAll(pieces: Piece[], media: string[], layer: number): void {
    for (const piece of pieces) {
      const { type, props } = piece;
      const inner = piece.children as Piece[];
      if (type === 'rule') addRule(piece, media, layer);
      else if (type === '@media') addAll(inner, [...media, [props].flat().join()], layer);
      else if (type === '@layer') addAll(inner, media, 0);
      else if (type === '@supports' && !/^not\b/.test(props[0])) addAll(inner, media, layer);
      else if (type.endsWith('keyframes')) sheet.keyframes.add(props[0]);
      else if (/^@(import|container|scope|starting-style)$/.test(type)) sheet.leftOut ??= type;
    }
  }

  addAll(compile(text), [], UNLAYERED);
  return sheet;
}
