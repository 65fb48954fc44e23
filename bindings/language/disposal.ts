// Explicit resource management: https://tc39.es/proposal-explicit-resource-management/
import { asyncDispose, defineHidden, dispose, tagClasses } from '../common/properties.ts';

export class SuppressedError extends Error {
  constructor(error: unknown, suppressed: unknown, message?: string) {
    super(message);
    defineHidden(this, 'error', error);
    defineHidden(this, 'suppressed', suppressed);
  }
}
defineHidden(SuppressedError.prototype, 'name', 'SuppressedError');

function checkCallable(value: unknown, role: string): asserts value is (...values: unknown[]) => unknown {
  if (typeof value !== 'function') throw new TypeError(`${role} is not a function`);
}

/** The resources of one block or stack, and the errors met in disposing of them. */
class Scope {
  readonly #disposers: { run(): unknown; isAsync: boolean }[] = [];
  readonly #errors: unknown[] = [];

  defer(run: () => unknown, isAsync: boolean): void {
    this.#disposers.push({ run, isAsync });
  }

  use<T>(resource: T, isAsync = false): T {
    const method = resource == null ? () => {} : (resource as Record<symbol, unknown>)[dispose];
    checkCallable(method, 'Symbol(Symbol.dispose)');
    this.defer(() => void method.call(resource), isAsync);
    return resource;
  }

  useAsync<T>(resource: T): T {
    const method = (resource as Record<symbol, unknown> | undefined)?.[asyncDispose];
    if (method == null) return this.use(resource, true);
    checkCallable(method, 'Symbol(Symbol.asyncDispose)');
    this.defer(() => method.call(resource), true);
    return resource;
  }

  disposeNext(): unknown {
    return this.#disposers.pop()?.run();
  }

  /** Disposes up to the next resource whose disposal must be awaited, and says whether there is one. */
  disposeSync(): boolean {
    while (this.#disposers.at(-1)?.isAsync === false) {
      try {
        this.disposeNext();
      } catch (error) {
        this.fail(error);
      }
    }
    return this.#disposers.length > 0;
  }

  fail(error: unknown): void {
    this.#errors.push(error);
  }

  throwAny(): void {
    if (this.#errors.length === 0) return;
    const message = 'An error was suppressed during disposal';
    throw this.#errors.reduce((earlier, later) => new SuppressedError(later, earlier, message));
  }
}

export function disposalScope(): Scope {
  return new Scope();
}

/** A stack that has been disposed of or moved has no entry. */
const scopes = new WeakMap<Stack, Scope>();

function openScope(stack: Stack): Scope {
  const scope = scopes.get(stack);
  if (!scope) throw new ReferenceError(`Cannot add to an already-disposed ${stack.constructor.name}`);
  return scope;
}

function closeScope(stack: Stack): Scope {
  const scope = scopes.get(stack) ?? new Scope();
  scopes.delete(stack);
  return scope;
}

class Stack {
  constructor() {
    scopes.set(this, new Scope());
  }

  get disposed(): boolean {
    return !scopes.has(this);
  }

  use<T>(resource: T): T {
    return this instanceof AsyncDisposableStack ? openScope(this).useAsync(resource) : openScope(this).use(resource);
  }

  adopt<T>(value: T, release: unknown): T {
    checkCallable(release, 'onDispose');
    this.defer(() => release(value));
    return value;
  }

  defer(disposer: unknown): void {
    checkCallable(disposer, 'onDispose');
    openScope(this).defer(() => disposer(), this instanceof AsyncDisposableStack);
  }

  move(): Stack {
    const moved = this instanceof AsyncDisposableStack ? new AsyncDisposableStack() : new DisposableStack();
    scopes.set(moved, openScope(this));
    scopes.delete(this);
    return moved;
  }
}

export class DisposableStack extends Stack {
  dispose(): void {
    const scope = closeScope(this);
    scope.disposeSync();
    scope.throwAny();
  }
}

export class AsyncDisposableStack extends Stack {
  async disposeAsync(): Promise<void> {
    const scope = closeScope(this);
    while (scope.disposeSync()) {
      try {
        await scope.disposeNext();
      } catch (error) {
        scope.fail(error);
      }
    }
    scope.throwAny();
  }
}

defineHidden(DisposableStack.prototype, dispose, DisposableStack.prototype.dispose);
defineHidden(AsyncDisposableStack.prototype, asyncDispose, AsyncDisposableStack.prototype.disposeAsync);
tagClasses(DisposableStack, AsyncDisposableStack);
