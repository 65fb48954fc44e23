// For the WebAssembly build's older QuickJS. See wasm/port/newer_built_ins.cpp.

type Items = Set<unknown>;
type SetLike = { size: number; has(item: unknown): unknown; keys(): Iterator<unknown> };

function read(other: SetLike): { size: number; has(item: unknown): unknown; keys: Iterable<unknown> } {
  const size = Math.trunc(Number(other.size));
  if (Number.isNaN(size)) throw new TypeError("The .size property must not be 'NaN'");
  if (size < 0) throw new RangeError(`'${size}' is an invalid size`);
  const { has, keys } = other;
  if (typeof has !== 'function' || typeof keys !== 'function') throw new TypeError('The argument is not like a set');
  return { size, has: (item) => has.call(other, item), keys: { [Symbol.iterator]: () => keys.call(other) } };
}

function holdsForAll(items: Iterable<unknown>, test: (item: unknown) => unknown): boolean {
  for (const item of items) if (!test(item)) return false;
  return true;
}

export function union(this: Items, other: SetLike): Items {
  return new Set([...this, ...read(other).keys]);
}

export function intersection(this: Items, other: SetLike): Items {
  const { size, has, keys } = read(other);
  return new Set(this.size <= size ? [...this].filter(has) : [...keys].filter((item) => this.has(item)));
}

export function difference(this: Items, other: SetLike): Items {
  const { size, has, keys } = read(other);
  const rest = new Set(this);
  for (const item of this.size <= size ? [...this].filter(has) : keys) rest.delete(item);
  return rest;
}

export function symmetricDifference(this: Items, other: SetLike): Items {
  const result = new Set(this);
  for (const item of read(other).keys) {
    if (this.has(item)) result.delete(item);
    else result.add(item);
  }
  return result;
}

export function isSubsetOf(this: Items, other: SetLike): boolean {
  const { size, has } = read(other);
  return this.size <= size && holdsForAll(this, has);
}

export function isSupersetOf(this: Items, other: SetLike): boolean {
  const { size, keys } = read(other);
  return this.size >= size && holdsForAll(keys, (item) => this.has(item));
}

export function isDisjointFrom(this: Items, other: SetLike): boolean {
  const { size, has, keys } = read(other);
  return this.size <= size ? holdsForAll(this, (item) => !has(item)) : holdsForAll(keys, (item) => !this.has(item));
}

export function getOrInsert(this: Map<unknown, unknown>, key: unknown, value: unknown): unknown {
  return getOrInsertComputed.call(this, key, () => value);
}

export function getOrInsertComputed(this: Map<unknown, unknown>, key: unknown, make: (key: unknown) => unknown) {
  if (typeof make !== 'function') throw new TypeError(`${String(make)} is not a function`);
  // A subclass's own methods take no part.
  const { has, get, set } = this instanceof WeakMap ? (WeakMap.prototype as typeof this) : Map.prototype;
  if (!has.call(this, key)) set.call(this, key, make(key));
  return get.call(this, key);
}
