// The engine frees an object with its last reference, where V8 waits for a collection that a short script never sees.
// A collector may also wait for ever, so these stand-ins let nothing go.

function requireWeakKey(value: unknown, role: string): void {
  if (Object(value) !== value && typeof value !== 'symbol') throw new TypeError(`Invalid ${role}: ${String(value)}`);
}

// biome-ignore lint/suspicious/noShadowRestrictedNames: it replaces the engine's own.
export class WeakRef<T> {
  readonly #target: T;

  constructor(target: T) {
    requireWeakKey(target, 'WeakRef target');
    this.#target = target;
  }

  deref(): T {
    return this.#target;
  }

  get [Symbol.toStringTag](): string {
    return 'WeakRef';
  }
}

// biome-ignore lint/suspicious/noShadowRestrictedNames: it replaces the engine's own.
export class FinalizationRegistry {
  readonly #tokens = new WeakSet<WeakKey>();

  constructor(cleanUp: unknown) {
    if (typeof cleanUp !== 'function') throw new TypeError('FinalizationRegistry: cleanup must be callable');
  }

  register(target: unknown, _held: unknown, token?: WeakKey): void {
    requireWeakKey(target, 'FinalizationRegistry target');
    if (token !== undefined) this.#tokens.add(token);
  }

  unregister(token: WeakKey): boolean {
    return this.#tokens.delete(token);
  }

  get [Symbol.toStringTag](): string {
    return 'FinalizationRegistry';
  }
}
