// What an object really is, whatever its prototype or tag claims.
import { classId } from 'native:values';

function samples() {
  return {
    Error: new Error(),
    Date: new Date(0),
    RegExp: /./,
    Map: new Map(),
    Set: new Set(),
    WeakMap: new WeakMap(),
    WeakSet: new WeakSet(),
    MapIterator: new Map().keys(),
    SetIterator: new Set().keys(),
    Promise: (async () => {})(),
    Proxy: new Proxy({}, {}),
    ArrayBuffer: new ArrayBuffer(0),
    SharedArrayBuffer: new SharedArrayBuffer(0),
    DataView: new DataView(new ArrayBuffer(0)),
    Number: Object(0),
    String: Object(''),
    Boolean: Object(false),
    BigInt: Object(0n),
    Symbol: Object(Symbol.iterator),
    Generator: (function* () {})(),
  };
}

export type Kind = keyof ReturnType<typeof samples> | 'Array' | 'TypedArray' | 'Arguments' | 'Function' | 'Object';

const plainObject = classId({});
let kinds: Map<number, Kind> | undefined;

/** The built-in class of an object. Anything that has no special class, primitives included, is an `Object`. */
export function kindOf(value: unknown): Kind {
  if (typeof value === 'function') return 'Function';
  if (typeof value !== 'object' || value === null || classId(value) === plainObject) return 'Object';
  if (Array.isArray(value)) return 'Array';
  kinds ??= new Map(Object.entries(samples()).map(([kind, sample]) => [classId(sample), kind as Kind]));
  const known = kinds.get(classId(value));
  if (known) return known;
  if (ArrayBuffer.isView(value)) return 'TypedArray';
  return Object.prototype.toString.call(value) === '[object Arguments]' ? 'Arguments' : 'Object';
}

export const isProxy = (value: unknown): boolean => classId(value) === classId(new Proxy({}, {}));

export function isRevoked(value: object): boolean {
  try {
    Array.isArray(value);
    return false;
  } catch {
    return true;
  }
}

export const isError = (value: unknown): value is Error => value instanceof Error || kindOf(value) === 'Error';

export const boxedKinds: readonly Kind[] = ['Number', 'String', 'Boolean', 'BigInt', 'Symbol'];

/** The primitive inside a boxed value of the given kind. */
export function unbox(value: object, kind: Kind): unknown {
  return (globalThis[kind as 'Number'].prototype.valueOf as () => unknown).call(value);
}
