// For the WebAssembly build's older QuickJS. See wasm/port/newer_built_ins.cpp.

type Source = Iterator<unknown>;
type Visitor = (value: unknown, index: number) => unknown;

const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

/** Lets a loop run over an iterator that need not be iterable, and close it on leaving early. */
function itemsOf(source: Source): Iterable<unknown> {
  const next = source.next.bind(source);
  return { [Symbol.iterator]: () => ({ next, return: () => source.return?.() ?? { done: true, value: undefined } }) };
}

function refuse(source: Source, error: Error): never {
  source.return?.();
  throw error;
}

function checked<Callable>(source: Source, callable: Callable): Callable {
  return typeof callable === 'function'
    ? callable
    : refuse(source, new TypeError(`${String(callable)} is not a function`));
}

function countOf(source: Source, limit: unknown): number {
  const count = Math.trunc(Number(limit));
  return count >= 0 ? count : refuse(source, new RangeError(`${String(limit)} must be positive`));
}

function iteratorOf(value: unknown): Source {
  if (Object(value) !== value) throw new TypeError(`${String(value)} is not an object`);
  return (value as Partial<Iterable<unknown>>)[Symbol.iterator]?.() ?? (value as Source);
}

class Helper {
  readonly #steps: Generator;
  /** A generator that has not begun does not run its loop, which would close this. */
  #unopened?: Source;

  constructor(steps: Generator, source?: Source) {
    this.#steps = steps;
    this.#unopened = source;
  }

  next(): IteratorResult<unknown> {
    this.#unopened = undefined;
    return this.#steps.next();
  }

  return(): IteratorResult<unknown> {
    const source = this.#unopened;
    this.#unopened = undefined;
    source?.return?.();
    return this.#steps.return(undefined);
  }
}
Object.setPrototypeOf(Helper.prototype, iteratorPrototype);
Object.defineProperty(Helper.prototype, Symbol.toStringTag, { value: 'Iterator Helper', configurable: true });
Reflect.deleteProperty(Helper.prototype, 'constructor');

/** Gives what `step` yields for each item in turn. */
function expand(source: Source, step: (value: unknown, index: number) => Iterable<unknown>): Helper {
  function* steps(items: Iterable<unknown>) {
    let index = 0;
    for (const value of items) yield* step(value, index++);
  }
  return new Helper(steps(itemsOf(source)), source);
}

export function map(this: Source, mapper: Visitor): Helper {
  checked(this, mapper);
  return expand(this, (value, index) => [mapper(value, index)]);
}

export function filter(this: Source, test: Visitor): Helper {
  checked(this, test);
  return expand(this, (value, index) => (test(value, index) ? [value] : []));
}

export function flatMap(this: Source, mapper: Visitor): Helper {
  checked(this, mapper);
  return expand(this, (value, index) => itemsOf(iteratorOf(mapper(value, index))));
}

export function drop(this: Source, limit: unknown): Helper {
  const count = countOf(this, limit);
  return expand(this, (value, index) => (index < count ? [] : [value]));
}

export function take(this: Source, limit: unknown): Helper {
  function* steps(source: Source, count: number) {
    if (count === 0) return void source.return?.();
    for (const value of itemsOf(source)) {
      yield value;
      if (--count === 0) return;
    }
  }
  return new Helper(steps(this, countOf(this, limit)), this);
}

export function concat(...iterables: Iterable<unknown>[]): Helper {
  for (const each of iterables) {
    if (Object(each) !== each || !(Symbol.iterator in each)) throw new TypeError(`${String(each)} is not iterable`);
  }
  function* steps() {
    for (const each of iterables) yield* each;
  }
  return new Helper(steps());
}

export function from(value: unknown): Source {
  const source = typeof value === 'string' ? value[Symbol.iterator]() : iteratorOf(value);
  if (Object.prototype.isPrototypeOf.call(iteratorPrototype, source)) return source;
  return Object.create(Object.setPrototypeOf(itemsOf(source)[Symbol.iterator](), iteratorPrototype));
}

function search(source: Source, test: Visitor): { value: unknown } | undefined {
  let index = 0;
  for (const value of itemsOf(source)) if (test(value, index++)) return { value };
}

export function find(this: Source, test: Visitor): unknown {
  return search(this, checked(this, test))?.value;
}

export function some(this: Source, test: Visitor): boolean {
  return search(this, checked(this, test)) !== undefined;
}

export function every(this: Source, test: Visitor): boolean {
  checked(this, test);
  return search(this, (value, index) => !test(value, index)) === undefined;
}

export function forEach(this: Source, visit: Visitor): void {
  checked(this, visit);
  search(this, (value, index) => void visit(value, index));
}

export function reduce(this: Source, add: (sum: unknown, value: unknown, index: number) => unknown, ...sum: unknown[]) {
  checked(this, add);
  search(this, (value, index) => {
    sum[0] = sum.length > 0 ? add(sum[0], value, index) : value;
  });
  if (sum.length === 0) throw new TypeError('Reduce of a done iterator with no initial value');
  return sum[0];
}

export function toArray(this: Source): unknown[] {
  return [...itemsOf(this)];
}
