// AbortController and AbortSignal, after https://dom.spec.whatwg.org/#aborting-ongoing-activities.
import { DOMException } from './dom_exception.ts';
import { Event } from './event.ts';
import { defineEventHandler, EventTarget, fire, type ListenerRunner } from './event_target.ts';
import { inBrowser } from './host_kind.ts';
import { inspectAs, tagClasses } from './properties.ts';

const errors = () => require('./coded_errors.ts') as typeof import('./coded_errors.ts');
const permit = Symbol('permit');

/** In Node it is an unreferenced timer, and in a browser a task with microtasks between the listeners. */
function startTimeout(expire: (run?: ListenerRunner) => void, delay: number): void {
  if (inBrowser) {
    const { queueTask, runCallback } = require('native:web') as typeof import('native:web');
    queueTask('abort-timeout', () => expire((call) => runCallback(call, 'abort listener')), delay);
  } else {
    (require('native:timers') as { setTimeout: typeof setTimeout }).setTimeout(() => expire(), delay).unref();
  }
}

function defaultReason(): DOMException {
  return new DOMException(inBrowser ? 'signal is aborted without reason' : 'This operation was aborted', 'AbortError');
}

/** What an API does when a signal aborts, ahead of every listener. */
export const abortSteps = new WeakMap<AbortSignal, Set<() => void>>();

let signalAbort: (signal: AbortSignal, reason: unknown, run?: ListenerRunner) => void;

export class AbortSignal extends EventTarget {
  #aborted = false;
  #reason: unknown;
  /** For a signal from `any`, the plain signals behind it. */
  #sources: AbortSignal[] | undefined;
  readonly #dependents = new Set<AbortSignal>();

  constructor(key?: symbol) {
    if (key !== permit) throw errors().codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
    super();
  }

  static {
    signalAbort = (signal, reason, run) => {
      if (signal.#aborted) return;
      // All are marked before any listener runs.
      const affected = [signal, ...signal.#dependents].filter((each) => !each.#aborted);
      for (const each of affected) {
        each.#aborted = true;
        each.#reason = reason;
      }
      for (const each of affected) {
        if (inBrowser) for (const step of abortSteps.get(each) ?? []) step();
        fire(each, new Event('abort'), run);
      }
    };
  }

  get aborted(): boolean {
    return this.#aborted;
  }

  get reason(): unknown {
    return this.#reason;
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#reason;
  }

  static abort(reason: unknown = defaultReason()): AbortSignal {
    const signal = new AbortSignal(permit);
    signalAbort(signal, reason);
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    if (!inBrowser) errors().validateInteger.call(undefined, delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(permit);
    const message = inBrowser ? 'signal timed out' : 'The operation was aborted due to timeout';
    startTimeout((run) => signalAbort(signal, new DOMException(message, 'TimeoutError'), run), delay);
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const given = [...signals];
    for (const [index, signal] of given.entries()) {
      if (!(signal instanceof AbortSignal)) throw errors().invalidArgType(`signals[${index}]`, 'AbortSignal', signal);
    }
    const aborted = given.find((signal) => signal.#aborted);
    if (aborted) return AbortSignal.abort(aborted.#reason);

    const combined = new AbortSignal(permit);
    combined.#sources = given.flatMap((signal) => signal.#sources ?? signal);
    for (const source of combined.#sources) source.#dependents.add(combined);
    return combined;
  }
}

export class AbortController {
  readonly #signal = new AbortSignal(permit);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason: unknown = defaultReason()): void {
    signalAbort(this.#signal, reason);
  }
}

defineEventHandler(AbortSignal.prototype, 'abort');
tagClasses(AbortSignal, AbortController);
inspectAs(AbortSignal, ['aborted']);
inspectAs(AbortController, ['signal']);
