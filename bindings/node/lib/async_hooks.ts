// An async context is a map from each AsyncLocalStorage to its store, never changed once made. The engine carries it
// to timers, ticks and I/O callbacks, and `bindings/language/async_context.ts` to promise reactions.
import { currentContext, enterContext } from 'native:async_context';
import { validateFunction, validateString } from '../../common/coded_errors.ts';
import { carryContextToReactions, runInContext } from '../../language/async_context.ts';

type Context = Map<AsyncLocalStorage, unknown> | undefined;
type Callback = (...values: unknown[]) => unknown;

const stores = (): Context => currentContext() as Context;

let lastAsyncId = 1;
let executing: AsyncResource | undefined;

class AsyncResource {
  readonly #context = currentContext();
  readonly #asyncId = ++lastAsyncId;
  readonly #triggerAsyncId: number;

  constructor(type: string, options: number | { triggerAsyncId?: number } = {}) {
    validateString(type, 'type');
    this.#triggerAsyncId = typeof options === 'number' ? options : (options.triggerAsyncId ?? executionAsyncId());
  }

  static bind(callback: Callback, type?: string, receiver?: unknown): Callback {
    return new AsyncResource(type || callback?.name || 'bound-anonymous-fn').bind(callback, receiver);
  }

  runInAsyncScope(callback: Callback, receiver?: unknown, ...values: unknown[]): unknown {
    const outer = executing;
    executing = this;
    try {
      return runInContext(this.#context, callback, receiver, values);
    } finally {
      executing = outer;
    }
  }

  bind(callback: Callback, receiver?: unknown): Callback {
    validateFunction(callback, 'fn');
    const resource = this;
    function bound(this: unknown, ...values: unknown[]): unknown {
      return resource.runInAsyncScope(callback, receiver ?? this, ...values);
    }
    return Object.defineProperty(bound, 'length', { value: callback.length });
  }

  emitDestroy(): this {
    return this;
  }

  asyncId(): number {
    return this.#asyncId;
  }

  triggerAsyncId(): number {
    return this.#triggerAsyncId;
  }
}

class AsyncLocalStorage {
  readonly #defaultValue: unknown;
  readonly #name: string;

  constructor({ defaultValue, name = '' }: { defaultValue?: unknown; name?: string } = {}) {
    this.#defaultValue = defaultValue;
    this.#name = `${name}`;
    carryContextToReactions();
  }

  static bind(callback: Callback): Callback {
    return AsyncResource.bind(callback);
  }

  static snapshot(): Callback {
    return AsyncResource.bind((callback, ...values) => (callback as Callback)(...values));
  }

  get name(): string {
    return this.#name;
  }

  getStore(): unknown {
    const context = stores();
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  enterWith(store: unknown): void {
    enterContext(new Map(stores()).set(this, store));
  }

  run(store: unknown, callback: Callback, ...values: unknown[]): unknown {
    return runInContext(new Map(stores()).set(this, store), callback, null, values);
  }

  exit(callback: Callback, ...values: unknown[]): unknown {
    return this.run(undefined, callback, ...values);
  }

  disable(): void {
    stores()?.delete(this);
  }
}

/** Only an AsyncResource has an id of its own: everything else counts as the main script. */
function executionAsyncId(): number {
  return executing?.asyncId() ?? 1;
}

const asyncHooks = {
  AsyncLocalStorage,
  AsyncResource,
  executionAsyncId,
  triggerAsyncId: () => executing?.triggerAsyncId() ?? 0,
};

export default asyncHooks;
