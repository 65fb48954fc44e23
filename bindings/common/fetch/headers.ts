// https://fetch.spec.whatwg.org/#headers-class
import { customInspect, tagClasses } from '../properties.ts';

export type HeadersInit = Iterable<readonly string[]> | Record<string, unknown>;

/** Makes every change to `headers` throw, as it does for a response from the network. */
export let freezeHeaders: (headers: Headers) => void;
/** The fields as they were added, with the names' own capitals and repeated values joined. */
export let fieldsOf: (headers: Headers) => [name: string, values: string[]][];

function keyOf(name: unknown): string {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(`${name}`)) throw new TypeError(`"${name}" is an invalid header name.`);
  return `${name}`.toLowerCase();
}

function normalize(value: unknown): string {
  const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\n\r\u0100-\uffff]/.test(text)) throw new TypeError(`"${text}" is an invalid header value.`);
  return text;
}

export class Headers {
  readonly #fields = new Map<string, [name: string, values: string[]]>();
  #frozen = false;

  constructor(init: HeadersInit = {}) {
    if (typeof init !== 'object' || init === null) throw new TypeError('Headers must be made from an object or a list');
    if (init instanceof Headers) {
      for (const [key, [name, values]] of init.#fields) this.#fields.set(key, [name, [...values]]);
      return;
    }
    for (const pair of Symbol.iterator in init ? (init as Iterable<string[]>) : Object.entries(init)) {
      if (pair.length !== 2) throw new TypeError('Each header must be a name and a value');
      this.append(pair[0], pair[1]);
    }
  }

  static {
    freezeHeaders = (headers) => {
      headers.#frozen = true;
    };
    fieldsOf = (headers) => [...headers.#fields.values()];
  }

  append(name: string, value: unknown): void {
    const [firstName, values] = this.#fields.get(keyOf(name)) ?? [`${name}`, []];
    this.#writable().set(keyOf(name), [firstName, [...values, normalize(value)]]);
  }

  set(name: string, value: unknown): void {
    this.#writable().set(keyOf(name), [`${name}`, [normalize(value)]]);
  }

  delete(name: string): void {
    this.#writable().delete(keyOf(name));
  }

  get(name: string): string | null {
    return this.#fields.get(keyOf(name))?.[1].join(', ') ?? null;
  }

  getSetCookie(): string[] {
    return [...(this.#fields.get('set-cookie')?.[1] ?? [])];
  }

  has(name: string): boolean {
    return this.#fields.has(keyOf(name));
  }

  forEach(callback: (value: string, name: string, headers: Headers) => void, self?: unknown): void {
    for (const [name, value] of this) callback.call(self, value, name, this);
  }

  *entries(): IterableIterator<[string, string]> {
    for (const key of [...this.#fields.keys()].sort()) {
      for (const value of key === 'set-cookie' ? this.getSetCookie() : [this.get(key)]) {
        if (value !== null) yield [key, value];
      }
    }
  }

  *keys(): IterableIterator<string> {
    for (const [name] of this) yield name;
  }

  *values(): IterableIterator<string> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): IterableIterator<[string, string]> {
    return this.entries();
  }

  [customInspect](_: number, options: object, inspect: (value: unknown, options: object) => string): string {
    const fields = fieldsOf(this).map(([name, values]) => [name, values.join(', ')]);
    return `Headers ${inspect(Object.fromEntries(fields), options)}`;
  }

  #writable(): Map<string, [string, string[]]> {
    if (this.#frozen) throw new TypeError('immutable');
    return this.#fields;
  }
}

tagClasses(Headers);
