// Getting an async iterator from a value, as `for await` and `yield*` do.
import { rules } from 'native:host';
import { IntrinsicPromise, whenSettled } from './settle.ts';

type Method = (this: unknown, value?: unknown) => unknown;

export interface AnyIterator {
  next: Method;
  return?: Method | null;
  throw?: Method | null;
}

export function checkResult(result: unknown): IteratorResult<unknown> {
  if (Object(result) !== result) throw new TypeError(`Iterator result ${String(result)} is not an object`);
  return result as IteratorResult<unknown>;
}

/** Presents a sync iterator as an async one, by awaiting each value. */
class AsyncFromSync implements AnyIterator {
  readonly #iterator: AnyIterator;
  readonly #next: Method;

  constructor(iterator: AnyIterator) {
    this.#iterator = iterator;
    this.#next = iterator.next;
  }

  next(...values: [unknown?]): Promise<unknown> {
    return this.#unwrap(() => this.#next.apply(this.#iterator, values), !rules.leavesSyncIteratorOpen);
  }

  return(...values: [unknown?]): Promise<unknown> {
    const method = this.#iterator.return;
    if (method == null) return new IntrinsicPromise((resolve) => resolve({ value: values[0], done: true }));
    return this.#unwrap(() => method.apply(this.#iterator, values), false);
  }

  throw(error: unknown): Promise<unknown> {
    return this.#unwrap(() => {
      const method = this.#iterator.throw;
      if (method != null) return method.call(this.#iterator, error);
      if (rules.leavesSyncIteratorOpen) throw error;
      this.#iterator.return?.();
      throw new TypeError("The iterator does not provide a 'throw' method");
    }, !rules.leavesSyncIteratorOpen);
  }

  #unwrap(step: () => unknown, closeOnRejection: boolean): Promise<unknown> {
    return new IntrinsicPromise((resolve, reject) => {
      const result = checkResult(step());
      const done = Boolean(result.done);
      const fail = (error: unknown): void => {
        try {
          if (closeOnRejection && !done) this.#iterator.return?.();
        } catch {
          // The rejection that caused the close is the one to report.
        }
        reject(error);
      };
      whenSettled(result.value, (value) => resolve({ value, done }), fail);
    });
  }
}

export function asyncIteratorOf(value: unknown): AnyIterator {
  const iterable = value as Record<symbol, (() => AnyIterator) | undefined>;
  const asyncMethod = iterable[Symbol.asyncIterator];
  const method = asyncMethod ?? iterable[Symbol.iterator];
  if (typeof method !== 'function') throw new TypeError(`${typeof value} is not async iterable`);
  const iterator = method.call(value);
  if (Object(iterator) !== iterator) throw new TypeError('Result of the Symbol.asyncIterator method is not an object');
  return asyncMethod ? iterator : new AsyncFromSync(iterator);
}
