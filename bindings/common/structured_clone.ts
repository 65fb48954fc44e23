// The structured clone algorithm within one realm: https://html.spec.whatwg.org/#safe-passing-of-structured-data.
import { chargeClones } from 'native:costs';
import { detach } from 'native:engine';
import { DOMException } from './dom_exception.ts';
import { defineHidden } from './properties.ts';

/** A transferable host object, such as a port, implements this method: it gives up its state to the object returned. */
export const transferSelf: unique symbol = Symbol.for('phaseloop.transfer');
/** A serialisable host object, such as a blob, implements this method to return its copy. */
export const cloneSelf: unique symbol = Symbol.for('phaseloop.clone');

interface HostObject {
  [transferSelf]?(): object;
  [cloneSelf]?(): object;
}

const errorTypes = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const opaqueTypes = [Promise, WeakMap, WeakSet, WeakRef, Symbol];

const cloneError = (message: string): DOMException => new DOMException(message, 'DataCloneError');

function refusal(value: unknown): DOMException {
  const name = typeof value === 'object' ? `#<${value?.constructor?.name ?? 'Object'}>` : String(value);
  return cloneError(`${name} could not be cloned.`);
}

function copyView(view: ArrayBufferView, buffer: ArrayBuffer): object {
  if (view instanceof DataView) return new DataView(buffer, view.byteOffset, view.byteLength);
  // The tag names the built-in type, so a Buffer arrives as a plain Uint8Array.
  const array = view as Uint8Array;
  return new globalThis[array[Symbol.toStringTag]](buffer, array.byteOffset, array.length);
}

/** Copies a value that has no parts of its own to clone. */
function copyLeaf(value: object & HostObject): object | undefined {
  if (value[cloneSelf]) return value[cloneSelf]();
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof SharedArrayBuffer) return value;
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof DOMException) return new DOMException(value.message, value.name);
  if ([Number, String, Boolean, BigInt].some((type) => value instanceof type)) return Object(value.valueOf());
  if (opaqueTypes.some((type) => value instanceof type)) throw refusal(value);
  return undefined;
}

function emptyCopy(value: object): object {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (!(value instanceof Error)) return {};
  const error = new (errorTypes.find(({ name }) => name === value.name) ?? Error)(value.message);
  defineHidden(error, 'stack', value.stack);
  return error;
}

/** Clones `root`. `copies` holds the stand-in for each object met so far. */
function cloneGraph(root: unknown, copies: Map<unknown, object>): unknown {
  function clone(value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol') throw refusal(value);
    if (typeof value !== 'object' || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    if (transferSelf in value) {
      throw cloneError('Object that needs transfer was found in message but not listed in transferList');
    }
    const leaf = ArrayBuffer.isView(value) ? copyView(value, clone(value.buffer) as ArrayBuffer) : copyLeaf(value);
    const copy = leaf ?? emptyCopy(value);
    copies.set(value, copy);
    if (!leaf) fill(copy, value);
    return copy;
  }

  function fill(copy: object, value: object): void {
    if (value instanceof Map) {
      for (const [key, item] of [...value]) (copy as typeof value).set(clone(key), clone(item));
    } else if (value instanceof Set) {
      for (const item of [...value]) (copy as typeof value).add(clone(item));
    } else if (value instanceof Error) {
      if (Object.hasOwn(value, 'cause')) defineHidden(copy, 'cause', clone(value.cause));
    } else {
      // Defined and not assigned, so that a key named `__proto__` stays a key.
      for (const [key, item] of Object.entries(value)) {
        Object.defineProperty(copy, key, { value: clone(item), writable: true, enumerable: true, configurable: true });
      }
    }
  }

  const copy = clone(root);
  chargeClones(copies.size);
  return copy;
}

/** Clones a value and moves the objects in `transfer`. `transferred` holds what each of them became, in order. */
export function cloneWithTransfer(
  value: unknown,
  transfer: Iterable<object> = [],
): { value: unknown; transferred: object[] } {
  const moving: (object & HostObject)[] = [...transfer];
  if (new Set(moving).size < moving.length) throw cloneError('Transfer list contains duplicate entries');
  for (const item of moving) {
    const movable = item instanceof ArrayBuffer ? !(item as { detached?: boolean }).detached : item?.[transferSelf];
    if (!movable) throw cloneError('Found invalid object in transferList');
  }
  // A value that cannot be cloned must leave the ports where they are, so try it before any of them moves.
  if (moving.some((item) => item[transferSelf])) cloneGraph(value, new Map(moving.map((item) => [item, item])));

  const transferred = moving.map((item) => item[transferSelf]?.() ?? (item as ArrayBuffer).slice(0));
  const copy = cloneGraph(value, new Map(moving.map((item, index) => [item, transferred[index]])));
  for (const item of moving) if (item instanceof ArrayBuffer) detach(item);
  return { value: copy, transferred };
}

export function structuredClone<T>(...args: [value: T, options?: { transfer?: Iterable<object> }]): T {
  if ((args as unknown[]).length === 0) throw new TypeError('The "value" argument must be specified');
  return cloneWithTransfer(args[0], args[1]?.transfer).value as T;
}
