// How functions, errors, collections and the other built-in classes print. Plain objects and arrays do not load this.
import { promiseState } from 'native:engine';
import { rules } from 'native:host';
import { boxedKinds, type Kind, unbox } from '../kinds.ts';
import type { Outline, Walk } from './options.ts';
import { isIndex } from './properties.ts';
import { more, primitiveText } from './text.ts';

export interface Subject {
  // biome-ignore lint/suspicious/noExplicitAny: `kind` says what it is
  value: any;
  kind: Kind;
  name: string | null;
  tag: string;
  /** The keys still to be printed. An outline may add to them or take from them. */
  keys: (string | symbol)[];
  /** The class name and tag as they stand before the braces, with a space after them. */
  title(fallback: string, size?: string): string;
}

const labelled = (label: string): Outline => ({ label, open: '{', close: '}' });
const braced = (title: string, items: () => string[]): Outline => ({ open: `${title}{`, close: '}', items });

function functionLabel({ value, name, tag }: Subject): string {
  const ownName = Object.hasOwn(value, 'name') && value.name !== '' ? String(value.name) : '';
  const source = Function.prototype.toString.call(value);
  const suffix = tag && tag !== name ? ` [${tag}]` : '';
  if (/^class\b\s*[^\s(]/.test(source) && !rules.legacyInspect) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${ownName || '(anonymous)'}${suffix}${parent ? ` extends ${parent}` : ''}]`;
  }
  const type = /^(Async)?(Generator)?Function$/.test(value[Symbol.toStringTag])
    ? value[Symbol.toStringTag]
    : 'Function';
  const anonymous = rules.unmarkedInspect ? '' : ' (anonymous)';
  const label = `[${type}${name === null ? ' (null prototype)' : ''}${ownName ? `: ${ownName}` : anonymous}]`;
  return `${label}${name !== null && name !== type ? ` ${name}` : ''}${suffix}`;
}

/** A subclass that does not set `name` has its parent's in the stack, so put its own there. */
function withClassName(stack: string, { value, name, title }: Subject): string {
  const shown = String(value.name ?? name);
  const startsWithName = stack.startsWith(shown) && ['', ':', '\n'].includes(stack.charAt(shown.length));
  if (!shown.endsWith('Error') || !startsWithName) return stack;
  const actual = title('Error').trimEnd();
  return (actual.includes(shown) ? actual : `${actual} [${shown}]`) + stack.slice(shown.length);
}

function errorLabel(walk: Walk, subject: Subject): string {
  const { value } = subject;
  require('../../language/stack.ts').completeStack(value);
  let stack = value.stack ? String(value.stack) : Error.prototype.toString.call(value);
  if (!walk.options.showHidden) {
    const repeated = (key: string | symbol) =>
      ['name', 'message', 'stack'].includes(key as string) && stack.includes(String(value[key]));
    subject.keys = subject.keys.filter((key) => !repeated(key));
  }
  if (!rules.legacyInspect) {
    if ('cause' in value && !subject.keys.includes('cause')) subject.keys.push('cause');
    if (Array.isArray(value.errors) && !subject.keys.includes('errors')) subject.keys.push('errors');
    stack = withClassName(stack, subject);
  }
  if (!stack.includes('\n    at')) stack = `[${stack}]`;
  return stack.replaceAll('\n', `\n${' '.repeat(walk.indent)}`);
}

/** Prints the first `maxArrayLength` of `size` items. */
function limited<T>(walk: Walk, items: Iterable<T>, size: number, show: (item: T) => string): string[] {
  const entries: string[] = [];
  for (const item of items) {
    if (entries.length >= (walk.options.maxArrayLength ?? size))
      return [...entries, more(size - entries.length, 'item')];
    entries.push(show(item));
  }
  return entries;
}

function collection(walk: Walk, { value, kind, title }: Subject): Outline {
  const isMap = kind === 'Map';
  const pairs: [unknown, unknown][] = [...(isMap ? Map : Set).prototype.entries.call(value)];
  const show = ([key, item]: [unknown, unknown]) => (isMap ? `${walk.nested(key)} => ` : '') + walk.nested(item);
  const heading = title(kind, rules.unmarkedInspect ? '' : `(${pairs.length})`);
  if (pairs.length === 0) return { open: `${heading}{`, close: '}' };
  return braced(heading, () => limited(walk, pairs, pairs.length, show));
}

export function hexBytes(bytes: Uint8Array, limit: number): string {
  const shown = Array.from(bytes.subarray(0, limit), (byte) => byte.toString(16).padStart(2, '0'));
  return [...shown, ...(bytes.length > limit ? [more(bytes.length - limit, 'byte')] : [])].join(' ');
}

function bufferEntries(walk: Walk, buffer: ArrayBuffer & { detached?: boolean }): string[] {
  const { stylize, maxArrayLength } = walk.options;
  const contents = buffer.detached
    ? stylize('(detached)', 'special')
    : `${stylize('[Uint8Contents]', 'special')}: <${hexBytes(new Uint8Array(buffer), maxArrayLength ?? buffer.byteLength)}>`;
  return [contents, `[byteLength]: ${walk.nested(buffer.byteLength)}`];
}

function promiseEntry(walk: Walk, promise: Promise<unknown>): string {
  const { state, value } = promiseState(promise);
  if (state === 'pending') return walk.options.stylize('<pending>', 'special');
  return (state === 'rejected' ? `${walk.options.stylize('<rejected>', 'special')} ` : '') + walk.nested(value);
}

function boxedLabel(walk: Walk, subject: Subject): string {
  const { value, kind, name, tag } = subject;
  if (kind === 'String') subject.keys = subject.keys.filter((key) => !isIndex(key));
  const plain = { ...walk, options: { ...walk.options, stylize: (text: string) => text } };
  const origin = name === kind ? '' : ` (${name ?? 'null prototype'})`;
  const label = `[${kind}${origin}: ${primitiveText(plain, unbox(value, kind))}]${tag ? ` [${tag}]` : ''}`;
  return subject.keys.length > 0 ? label : walk.options.stylize(label, kind.toLowerCase());
}

export function outlineOf(walk: Walk, subject: Subject): Outline {
  const { value, kind, title } = subject;
  const { stylize } = walk.options;
  const styledAlone = (label: string, style: string) => labelled(subject.keys.length ? label : stylize(label, style));
  const subclass = () => (title(kind) === `${kind} ` ? '' : title(kind));
  const unknownItems = () => [stylize('<items unknown>', 'special')];

  if (kind === 'Error' || value instanceof Error) return labelled(errorLabel(walk, subject));
  if (boxedKinds.includes(kind)) return labelled(boxedLabel(walk, subject));
  switch (kind) {
    case 'Function':
      return styledAlone(functionLabel(subject), 'special');
    case 'RegExp':
      return styledAlone(
        subclass() + RegExp.prototype.toString.call(subject.name ? value : new RegExp(value)),
        'regexp',
      );
    case 'Date': {
      const invalid = Number.isNaN(Date.prototype.getTime.call(value));
      return styledAlone(subclass() + (invalid ? 'Invalid Date' : Date.prototype.toISOString.call(value)), 'date');
    }
    case 'Map':
    case 'Set':
      return collection(walk, subject);
    case 'TypedArray': {
      subject.keys = subject.keys.slice(value.length);
      const open = `${title('TypedArray', rules.unmarkedInspect ? '' : `(${value.length})`)}[`;
      const items = value.length > 0 ? () => limited(walk, value, value.length, walk.nested) : undefined;
      return { open, close: ']', items, list: value };
    }
    case 'ArrayBuffer':
    case 'SharedArrayBuffer':
      return braced(title(kind), () => bufferEntries(walk, value));
    case 'DataView':
      return braced(title(kind), () =>
        ['byteLength', 'byteOffset', 'buffer'].map((key) => `[${key}]: ${walk.nested(value[key])}`),
      );
    case 'Promise':
      return braced(title(kind), () => [promiseEntry(walk, value)]);
    case 'WeakMap':
    case 'WeakSet':
      return braced(title(kind), unknownItems);
    case 'MapIterator':
    case 'SetIterator':
      return braced(`[${subject.tag}] `, unknownItems);
    case 'Arguments':
      return { open: '[Arguments] {', close: '}' };
    default:
      return { open: `${title('Object').replace(/^Object $/, '')}{`, close: '}' };
  }
}
