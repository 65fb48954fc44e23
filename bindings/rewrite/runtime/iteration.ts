// What lowered async generators and `for await` loops call.
import { rules } from 'native:host';
import { Awaiting, Delegation, LoweredGenerator } from './async_generator.ts';
import { ForAwaitLoop } from './for_await.ts';

export const awaitsAtEnd = rules.legacyAsyncGenerators;

const asyncGeneratorFunctionPrototype = Object.getPrototypeOf(async function* () {});

// Inheriting gives the tag and `Symbol.asyncIterator`. Without a constructor of its own, one prints as V8's do.
Object.setPrototypeOf(LoweredGenerator.prototype, asyncGeneratorFunctionPrototype.prototype);
Reflect.deleteProperty(LoweredGenerator.prototype, 'constructor');

export function start(body: () => Generator, receiver: unknown, values: IArguments): LoweredGenerator {
  return new LoweredGenerator(Reflect.apply(body, receiver, values));
}

/** Makes a lowered function look like an async generator function to code that inspects it. */
export function brand(lowered: { prototype: object }, name: string): object {
  lowered.prototype = Object.create(asyncGeneratorFunctionPrototype.prototype);
  Object.defineProperty(lowered, 'name', { value: name });
  return Object.setPrototypeOf(lowered, asyncGeneratorFunctionPrototype);
}

/** A prototype for the inner method's object, through which its `super` reaches that of the outer method. */
export function home(get: (key: PropertyKey) => unknown, set: (key: PropertyKey, value: unknown) => void): object {
  const handler: ProxyHandler<object> = {
    get: (_, key) => get(key),
    set(_, key, value) {
      set(key, value);
      return true;
    },
  };
  return new Proxy({}, handler);
}

export function awaiting(operand: unknown): Awaiting {
  return new Awaiting(operand);
}

export function delegate(iterable: unknown): Delegation {
  return new Delegation(iterable);
}

/** Does what brackets around a `yield` would. */
export function resumed(value: unknown): unknown {
  return value;
}

export function loop(): ForAwaitLoop {
  return new ForAwaitLoop();
}
