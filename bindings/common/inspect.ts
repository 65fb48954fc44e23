// `util.inspect`. It is our own because a promise's state is the thing that users of an event loop most want to see,
// and no library can read it, and because every run of a search pays for loading it.
import { rules } from 'native:host';
import type { Subject } from './inspect/builtins.ts';
import { layOut } from './inspect/layout.ts';
import { defaultOptions, type InspectOptions, type Outline, type Walk } from './inspect/options.ts';
import { className, elementEntries, isIndex, keysOf, propertyEntry } from './inspect/properties.ts';
import { primitiveText } from './inspect/text.ts';
import { isRevoked, kindOf } from './kinds.ts';
import { customInspect, defineLazy } from './properties.ts';

const palette = () => require('./inspect/colors.ts') as typeof import('./inspect/colors.ts');
const builtins = () => require('./inspect/builtins.ts') as typeof import('./inspect/builtins.ts');

function describe(walk: Walk, value: object): Subject {
  const { showHidden } = walk.options;
  const name = className(value);
  const claimed = (value as Record<symbol, unknown>)[Symbol.toStringTag];
  const keys = keysOf(value, showHidden);
  const tag = typeof claimed === 'string' && claimed !== name && !keys.includes(Symbol.toStringTag) ? claimed : '';
  const title = (fallback: string, size = '') => {
    if (name !== null) return `${name}${size} ${tag ? `[${tag}] ` : ''}`;
    if (tag === 'Module') return '[Module: null prototype] ';
    return `[${fallback}${size}: null prototype] ${tag && tag !== fallback ? `[${tag}] ` : ''}`;
  };
  return { value, kind: kindOf(value), name, tag, keys, title };
}

function outlineOf(walk: Walk, subject: Subject): Outline {
  const { value, kind, name, tag, title } = subject;
  const ordinary = name === kind && !tag;
  if (kind === 'Object' && !(value instanceof Error)) return { open: `${ordinary ? '' : title(kind)}{`, close: '}' };
  if (kind !== 'Array') return builtins().outlineOf(walk, subject);
  subject.keys = subject.keys.slice(subject.keys.findLastIndex(isIndex) + 1);
  const items = value.length > 0 ? () => elementEntries(walk, value) : undefined;
  return { open: `${ordinary ? '' : title(kind, `(${value.length})`)}[`, close: ']', items, list: value };
}

function levelsLeft({ options: { depth }, ancestors }: Walk): number {
  return (depth ?? Number.POSITIVE_INFINITY) - ancestors.length;
}

function objectText(walk: Walk, value: object): string {
  const { sorted, stylize, compact } = walk.options;
  const subject = describe(walk, value);
  const outline = outlineOf(walk, subject);
  if (!outline.items && subject.keys.length === 0) return outline.label ?? outline.open + outline.close;
  if (levelsLeft(walk) < 0) {
    const title = subject.title(subject.kind).trimEnd();
    return stylize(subject.name === null ? title : `[${title}]`, 'special');
  }

  walk.lastLevel = walk.ancestors.length;
  walk.ancestors.push(value);
  const items = outline.items?.() ?? [];
  const properties = subject.keys.map((key) => propertyEntry(walk, value, key, Boolean(outline.list)));
  walk.ancestors.pop();

  const order = (entries: string[]) => (sorted ? entries.sort(sorted === true ? undefined : sorted) : entries);
  const entries = outline.list ? items.concat(order(properties)) : order(items.concat(properties));
  if (walk.cycles.includes(value) && !rules.unmarkedInspect) {
    const mark = stylize(`<ref *${walk.cycles.indexOf(value) + 1}>`, 'special');
    if (compact === true) outline.open = `${mark} ${outline.open}`;
    else outline.label = outline.label ? `${mark} ${outline.label}` : mark;
  }
  return layOut(walk, outline, entries);
}

function valueText(walk: Walk, value: unknown): string {
  if (value === null || (typeof value !== 'object' && typeof value !== 'function')) return primitiveText(walk, value);

  if (isRevoked(value)) return walk.options.stylize('<Revoked Proxy>', 'special');

  const custom = walk.options.customInspect && (value as Record<symbol, unknown>)[customInspect];
  if (typeof custom === 'function' && custom !== inspect && value.constructor?.prototype !== value) {
    const depth = walk.options.depth === null ? null : levelsLeft(walk);
    const result = custom.call(value, depth, { ...walk.options, depth }, inspect);
    if (typeof result !== 'object') return `${result}`.replaceAll('\n', `\n${' '.repeat(walk.indent)}`);
    if (result !== value) return valueText(walk, result);
  }
  if (!walk.ancestors.includes(value)) return objectText(walk, value);
  if (!walk.cycles.includes(value)) walk.cycles.push(value);
  const mark = rules.unmarkedInspect ? '[Circular]' : `[Circular *${walk.cycles.indexOf(value) + 1}]`;
  return walk.options.stylize(mark, 'special');
}

export function inspect(value: unknown, given?: InspectOptions | boolean, depth?: number, colors?: boolean): string {
  const options = { ...defaultOptions, stylize: (text: string, _style: string) => text };
  if (depth !== undefined) options.depth = depth;
  if (colors !== undefined) options.colors = colors;
  Object.assign(options, typeof given === 'boolean' ? { showHidden: given } : given);
  if (options.colors) options.stylize = palette().colorize;

  const walk: Walk = {
    options,
    ancestors: [],
    cycles: [],
    indent: 0,
    lastLevel: 0,
    nested(inner, indent = 2) {
      walk.indent += indent;
      const text = valueText(walk, inner);
      walk.indent -= indent;
      return text;
    },
  };
  return valueText(walk, value);
}

inspect.custom = customInspect;
defineLazy(inspect, { colors: () => palette().colors, styles: () => palette().styles });
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaultOptions,
  set: (options: InspectOptions) => Object.assign(defaultOptions, options),
});
