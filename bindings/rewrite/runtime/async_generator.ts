// An async generator over a plain one, following ECMA-262 "AsyncGenerator Abstract Operations" job for job.
// The plain generator yields an Awaiting or a Delegation where the source has `await` or `yield*`.
import { rules } from 'native:host';
import { type AnyIterator, asyncIteratorOf, checkResult } from './async_iterator.ts';
import { IntrinsicPromise, whenSettled } from './settle.ts';

type Resumption = 'next' | 'throw' | 'return';

interface Request {
  kind: Resumption;
  value: unknown;
  resolve(result: IteratorResult<unknown>): void;
  reject(error: unknown): void;
}

export class Awaiting {
  readonly operand: unknown;

  constructor(operand: unknown) {
    this.operand = operand;
  }
}

export class Delegation {
  readonly iterator: AnyIterator;
  readonly next: AnyIterator['next'];

  constructor(iterable: unknown) {
    this.iterator = asyncIteratorOf(iterable);
    this.next = this.iterator.next;
  }
}

export class LoweredGenerator {
  readonly #body: Generator;
  readonly #requests: Request[] = [];
  #state: 'new' | 'suspended' | 'running' | 'done' = 'new';
  #delegation: Delegation | undefined;

  constructor(body: Generator) {
    this.#body = body;
  }

  next(value?: unknown): Promise<IteratorResult<unknown>> {
    return this.#enqueue('next', value);
  }

  return(value?: unknown): Promise<IteratorResult<unknown>> {
    return this.#enqueue('return', value);
  }

  throw(error?: unknown): Promise<IteratorResult<unknown>> {
    return this.#enqueue('throw', error);
  }

  #enqueue(kind: Resumption, value: unknown): Promise<IteratorResult<unknown>> {
    const promise = new IntrinsicPromise<IteratorResult<unknown>>((resolve, reject) => {
      this.#requests.push({ kind, value, resolve, reject });
    });
    this.#serve();
    return promise;
  }

  /** Starts on the waiting requests, up to the first that has to await something. */
  #serve(): void {
    while (this.#state !== 'running' && this.#requests.length > 0) {
      const { kind, value } = this.#requests[0];
      const isOver = this.#state === 'done' || (this.#state === 'new' && kind !== 'next');
      this.#state = 'running';
      if (kind === 'return' && isOver) whenSettled(value, this.#finish, this.#fail);
      else if (kind === 'return') this.#await(value, (settled) => this.#resume('return', settled));
      else if (!isOver) this.#resume(kind, value);
      else if (kind === 'throw') this.#take('done').reject(value);
      else this.#take('done').resolve({ value: undefined, done: true });
    }
  }

  #take(state: 'suspended' | 'done'): Request {
    this.#state = state;
    return this.#requests.shift() as Request;
  }

  readonly #yield = (value: unknown): void => {
    this.#take('suspended').resolve({ value, done: false });
    this.#serve();
  };

  readonly #finish = (value: unknown): void => {
    this.#take('done').resolve({ value, done: true });
    this.#serve();
  };

  readonly #fail = (error: unknown): void => {
    this.#take('done').reject(error);
    this.#serve();
  };

  /** A rejection is thrown where the generator stands. */
  #await(operand: unknown, then: (value: unknown) => void): void {
    whenSettled(operand, then, (error) => this.#resume('throw', error));
  }

  #resume(kind: Resumption, value: unknown): void {
    if (this.#delegation) this.#forward(this.#delegation, kind, value);
    else this.#step(kind, value);
  }

  #step(kind: Resumption, input: unknown): void {
    this.#delegation = undefined;
    let result: IteratorResult<unknown>;
    try {
      result = this.#body[kind](input);
    } catch (error) {
      this.#fail(error);
      return;
    }
    const { value, done } = result;
    if (done && rules.caughtThrowStillRejects && value === undefined && this.#requests[0].kind === 'throw') {
      this.#fail(this.#requests[0].value);
    } else if (done) {
      this.#finish(value);
    } else if (value instanceof Awaiting) {
      this.#await(value.operand, (settled) => this.#step('next', settled));
    } else if (value instanceof Delegation) {
      this.#delegation = value;
      this.#forward(value, 'next', undefined);
    } else {
      this.#await(value, this.#yield);
    }
  }

  /** One round of `yield*`: passes a request on to the inner iterator. */
  #forward({ iterator, next }: Delegation, kind: Resumption, input: unknown): void {
    const abandon = (error: unknown): void => this.#step('throw', error);
    let method: AnyIterator['return'];
    let answer: unknown;
    try {
      method = kind === 'next' ? next : iterator[kind];
      if (method != null || kind === 'next') answer = (method as AnyIterator['next']).call(iterator, input);
      else if (kind === 'throw') answer = iterator.return?.();
    } catch (error) {
      abandon(error);
      return;
    }
    if (method != null) {
      whenSettled(answer, (result) => this.#receive(kind, result), abandon);
    } else if (kind === 'throw') {
      const complain = (): void => abandon(new TypeError("The iterator does not provide a 'throw' method"));
      if (iterator.return == null) complain();
      else whenSettled(answer, complain, abandon);
    } else if (!rules.legacyAsyncGenerators) {
      whenSettled(input, (value) => this.#step('return', value), abandon);
    } else {
      this.#step('return', input);
    }
  }

  #receive(kind: Resumption, settled: unknown): void {
    let done: boolean | undefined;
    let value: unknown;
    try {
      ({ done, value } = checkResult(settled));
    } catch (error) {
      this.#step('throw', error);
      return;
    }
    if (done) this.#step(kind === 'return' ? 'return' : 'next', value);
    else if (rules.delegateAwaitsValue) this.#await(value, this.#yield);
    else this.#yield(value);
  }
}
