// `for await` over a stream where it is not an async generator: a buffered chunk costs no job beyond the loop's own.
import type { Readable } from 'node:stream';
import { asyncIteratorPrototype } from '../../common/async_iterator.ts';
import { aggregateTwoErrors } from './errors.ts';

type Request = PromiseWithResolvers<IteratorResult<unknown>>;
type WatchEnd = (stream: Readable, options: object, callback: (error?: Error) => void) => () => void;

export function iterate(
  stream: Readable & { _readableState: { autoDestroy: boolean } },
  options: { destroyOnReturn?: boolean } | undefined,
  watchEnd: WatchEnd,
  destroy: (stream: Readable, error: null) => void,
): AsyncIterableIterator<unknown> {
  /** Calls of the iterator's methods, oldest first. The first is under way. */
  const requests: [step: (request: Request) => void, Request][] = [];
  /** An error once the stream has failed, and null once it has ended well. */
  let outcome: unknown;
  let wake: (() => void) | undefined;
  let unwatch: (() => void) | undefined;
  let closed = false;

  const notify = () => wake?.();

  function open(): () => void {
    stream.on('readable', notify);
    return watchEnd(stream, { writable: false }, (error) => {
      outcome = error ? aggregateTwoErrors(outcome, error) : null;
      notify();
    });
  }

  function close(): void {
    if (closed) return;
    closed = true;
    if (!unwatch) return;
    const keep = outcome ? false : options?.destroyOnReturn === false;
    if (keep || (outcome !== undefined && !stream._readableState.autoDestroy)) {
      stream.off('readable', notify);
      unwatch();
    } else {
      destroy(stream, null);
    }
  }

  function answer<T>(settle: (result: T) => void, result: T): void {
    settle(result);
    requests.shift();
    if (requests.length > 0) requests[0][0](requests[0][1]);
  }

  function finish(request: Request, value?: unknown): void {
    close();
    answer(request.resolve, { done: true, value });
  }

  function fail(request: Request, error: unknown): void {
    outcome = closed ? error : aggregateTwoErrors(outcome, error);
    close();
    answer(request.reject, outcome);
  }

  function pull(request: Request): void {
    if (!closed) unwatch ??= open();
    const chunk = closed || stream.destroyed ? null : stream.read();
    const deliver = (value: unknown) => answer(request.resolve, { done: false, value });
    if (typeof chunk?.then === 'function') chunk.then(deliver, (error: unknown) => fail(request, error));
    else if (chunk !== null) deliver(chunk);
    else if (closed || outcome === null) finish(request);
    else if (outcome) fail(request, outcome);
    else new Promise<void>((resolve) => (wake = resolve)).then(() => pull(request));
  }

  function ask(step: (request: Request) => void): Promise<IteratorResult<unknown>> {
    const request: Request = Promise.withResolvers();
    if (requests.push([step, request]) === 1) step(request);
    return request.promise;
  }

  return Object.assign(Object.create(asyncIteratorPrototype), {
    next: () => ask(pull),
    return: (value: unknown) => ask((request) => finish(request, value)),
    throw: (error: unknown) => ask((request) => fail(request, error)),
  });
}
