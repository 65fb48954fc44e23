// Deep equality as `assert` defines it. 'loose' compares primitives with `==` and ignores prototypes and symbols.
// 'partial' is strict, but lets the first value have more than the second.
import { boxedKinds, type Kind, kindOf, unbox } from '../../common/kinds.ts';

export type Mode = 'strict' | 'loose' | 'partial';
// biome-ignore lint/suspicious/noExplicitAny: its kind is checked before each use
type Thing = any;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const tagOf = (value: object): string => Object.prototype.toString.call(value);
const isEnumerable = (owner: object, key: PropertyKey) => Object.prototype.propertyIsEnumerable.call(owner, key);

function bytesOf(value: ArrayBufferView | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

class Comparison {
  readonly #mode: Mode;
  /** The pairs being compared further up. Meeting one again proves nothing new. */
  readonly #assumed: [object, object][] = [];

  constructor(mode: Mode) {
    this.#mode = mode;
  }

  equal(a: Thing, b: Thing): boolean {
    if (Object.is(a, b)) return true;
    // biome-ignore lint/suspicious/noDoubleEquals: this is what loose means
    if (!isObject(a) || !isObject(b)) return this.#mode === 'loose' && !isObject(a) && !isObject(b) && a == b;
    if (this.#mode === 'strict' && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    const kind = kindOf(a);
    if (tagOf(a) !== tagOf(b) || (kind !== kindOf(b) && kind !== 'Proxy' && kindOf(b) !== 'Proxy')) return false;
    if (this.#assumed.some((pair) => pair[0] === a && pair[1] === b)) return true;

    this.#assumed.push([a, b]);
    const same = this.#sameContents(a, b, a instanceof Error ? 'Error' : kind) && this.#sameProperties(a, b, kind);
    this.#assumed.pop();
    return same;
  }

  #sizesFit(a: number, b: number): boolean {
    return this.#mode === 'partial' ? a >= b : a === b;
  }

  #sameContents(a: Thing, b: Thing, kind: Kind): boolean {
    if (boxedKinds.includes(kind)) return Object.is(unbox(a, kind), unbox(b, kind));
    switch (kind) {
      case 'Array':
        return this.#mode === 'partial' ? this.#sameSequence(a, b) : a.length === b.length;
      case 'TypedArray':
        return this.#sameSequence(a, b);
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
      case 'DataView':
        return this.#sameSequence(bytesOf(a), bytesOf(b));
      case 'Date':
        return Object.is(a.getTime(), b.getTime());
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return ['message', 'name', 'cause', 'errors'].every(
          (key) => (this.#mode === 'partial' && !b[key]) || (key in a === key in b && this.equal(a[key], b[key])),
        );
      case 'Map':
      case 'Set':
        return this.#sameMembers(a, b);
      case 'WeakMap':
      case 'WeakSet':
      case 'Promise':
        return false;
      default:
        return tagOf(a) !== '[object URL]' || a.href === b.href;
    }
  }

  /** Whether the items of `b` occur in `a` in order, with nothing between them unless the comparison is partial. */
  #sameSequence(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
    if (!this.#sizesFit(a.length, b.length)) return false;
    let matched = 0;
    for (let index = 0; matched < b.length && a.length - index >= b.length - matched; index++) {
      if (this.equal(a[index], b[matched])) matched++;
    }
    return matched === b.length;
  }

  #sameMembers(a: Map<unknown, unknown>, b: Map<unknown, unknown>): boolean {
    if (!this.#sizesFit(a.size, b.size)) return false;
    const unmatched = new Map(a.entries());
    // Identical keys pair off at once, which leaves only the rest to be searched for.
    const rest = [...b.entries()].filter(
      ([key, value]) => !(unmatched.has(key) && this.equal(unmatched.get(key), value) && unmatched.delete(key)),
    );
    return rest.every(([key, value]) => {
      const match = [...unmatched].find((entry) => this.equal(entry[0], key) && this.equal(entry[1], value));
      return match !== undefined && unmatched.delete(match[0]);
    });
  }

  #sameProperties(a: Thing, b: Thing, kind: Kind): boolean {
    const itemsCompared = kind === 'TypedArray' || (kind === 'Array' && this.#mode === 'partial');
    const keysOf = (owner: Thing): PropertyKey[] => {
      const symbols = this.#mode === 'loose' ? [] : Object.getOwnPropertySymbols(owner);
      const names = Object.keys(owner).slice(itemsCompared ? owner.length : 0);
      return [...names, ...symbols.filter((symbol) => isEnumerable(owner, symbol))];
    };
    const keys = keysOf(b);
    return (
      this.#sizesFit(keysOf(a).length, keys.length) &&
      keys.every((key) => isEnumerable(a, key) && this.equal(a[key], b[key]))
    );
  }
}

export const isDeepEqual = (a: unknown, b: unknown, mode: Mode): boolean => new Comparison(mode).equal(a, b);
