// The state of one `for await` loop. See `passes/for_await.ts` for the code that drives it.
import { type AnyIterator, asyncIteratorOf, checkResult } from './async_iterator.ts';

export class ForAwaitLoop {
  value: unknown;
  /** What the iterator's `return` gave, for the loop to await. */
  closing: unknown;
  #iterator!: AnyIterator;
  #next!: AnyIterator['next'];
  /** Only leaving the body early closes the iterator. One that has ended or failed is left alone. */
  #inBody = false;

  start(iterable: unknown): void {
    this.#iterator = asyncIteratorOf(iterable);
    this.#next = this.#iterator.next;
  }

  next(): unknown {
    this.#inBody = false;
    return this.#next.call(this.#iterator);
  }

  /** Takes what `next` settled to, and says whether the body runs. */
  step(settled: unknown): boolean {
    const result = checkResult(settled);
    if (result.done) return false;
    this.value = result.value;
    this.#inBody = true;
    return true;
  }

  /** Closes the iterator if that is due, and says whether there is something to await. */
  close(): boolean {
    if (!this.#inBody) return false;
    this.#inBody = false;
    const method = this.#iterator.return;
    if (method == null) return false;
    this.closing = method.call(this.#iterator);
    return true;
  }

  closed(settled: unknown): void {
    checkResult(settled);
  }
}
