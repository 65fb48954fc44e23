// The name of an object's class, and its keys and elements as entries.
import type { Walk } from './options.ts';
import { escapeText, more, quote } from './text.ts';

export const isIndex = (key: string | symbol): boolean => typeof key === 'string' && /^(0|[1-9]\d{0,9})$/.test(key);

/** The name of the nearest class of which the object is an instance, or null if it has no prototype. */
export function className(value: object): string | null {
  for (let link: object | null = value; link !== null; link = Object.getPrototypeOf(link)) {
    const type = Object.getOwnPropertyDescriptor(link, 'constructor')?.value;
    if (typeof type !== 'function' || type.name === '' || !type.prototype) continue;
    if (Object.prototype.isPrototypeOf.call(type.prototype, value)) return String(type.name);
  }
  const parent = Object.getPrototypeOf(value);
  if (parent === null) return null;
  return `Object <${Object.keys(parent).length > 0 ? '[Object: null prototype]' : '[Object: null prototype] {}'}>`;
}

export function keysOf(value: object, showHidden: boolean): (string | symbol)[] {
  const keys = Reflect.ownKeys(value);
  return showHidden ? keys : keys.filter((key) => Object.prototype.propertyIsEnumerable.call(value, key));
}

function accessorText(walk: Walk, owner: object, { get, set }: PropertyDescriptor): string {
  const { getters, stylize } = walk.options;
  const label = [get && 'Getter', set && 'Setter'].filter(Boolean).join('/');
  if (!get || !(getters === true || getters === (set ? 'set' : 'get'))) return stylize(`[${label}]`, 'special');
  let shown: string;
  try {
    const value = get.call(owner);
    if (typeof value === 'object' && value !== null) return `${stylize(`[${label}]`, 'special')} ${walk.nested(value)}`;
    shown = walk.nested(value);
  } catch (error) {
    shown = `<Inspection threw (${(error as Error)?.message})>`;
  }
  return `${stylize(`[${label}:`, 'special')} ${shown}${stylize(']', 'special')}`;
}

function keyText({ options: { stylize } }: Walk, key: string | symbol, enumerable: boolean): string {
  if (typeof key === 'symbol') {
    const name = stylize(escapeText(key.toString()), 'symbol');
    return enumerable ? name : `[${name}]`;
  }
  if (!enumerable) return `[${escapeText(key)}]`;
  if (key === '__proto__') return "['__proto__']";
  return /^[a-zA-Z_]\w*$/.test(key) ? stylize(key, 'name') : stylize(quote(key), 'string');
}

export function propertyEntry(walk: Walk, owner: object, key: string | symbol, inList: boolean): string {
  const descriptor = Object.getOwnPropertyDescriptor(owner, key) ?? {
    value: Reflect.get(owner, key),
    enumerable: true,
  };
  const name = keyText(walk, key, Boolean(descriptor.enumerable));
  if (descriptor.get || descriptor.set) return `${name}: ${accessorText(walk, owner, descriptor)}`;
  if (walk.options.compact !== true || inList) return `${name}: ${walk.nested(descriptor.value)}`;
  const text = walk.nested(descriptor.value, 3);
  return `${name}:${text.length > walk.options.breakLength ? `\n${' '.repeat(walk.indent + 3)}` : ' '}${text}`;
}

/** The elements of an array, with each run of holes as one entry. */
export function elementEntries(walk: Walk, array: unknown[]): string[] {
  const { maxArrayLength, stylize } = walk.options;
  const limit = maxArrayLength ?? Number.POSITIVE_INFINITY;
  const entries: string[] = [];
  let present: number[] | undefined;
  let index = 0;
  while (index < array.length && entries.length < limit) {
    const descriptor = Object.getOwnPropertyDescriptor(array, index);
    if (descriptor) {
      entries.push('value' in descriptor ? walk.nested(descriptor.value) : accessorText(walk, array, descriptor));
      index++;
    } else {
      present ??= Object.keys(array).filter(isIndex).map(Number);
      const holes = (present.find((each) => each > index) ?? array.length) - index;
      entries.push(stylize(`<${holes} empty item${holes > 1 ? 's' : ''}>`, 'undefined'));
      index += holes;
    }
  }
  if (index < array.length) entries.push(more(array.length - index, 'item'));
  return entries;
}
