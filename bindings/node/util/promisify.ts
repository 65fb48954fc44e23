// Between callbacks and promises.
import { setImmediate, setTimeout } from 'native:timers';

const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');

// biome-ignore lint/suspicious/noExplicitAny: any function can be wrapped
type Wrappable = ((...args: any[]) => any) & { [custom]?: Wrappable; [resultNames]?: string[] };

const custom: unique symbol = Symbol.for('nodejs.util.promisify.custom');
/** A function that calls back with several results lists their names under this key, to resolve with an object. */
export const resultNames: unique symbol = Symbol.for('phaseloop.promisify.resultNames');

function markPromisified(wrapper: Wrappable): Wrappable {
  return Object.defineProperty(wrapper, custom, { value: wrapper, configurable: true });
}

function promisedTimer(original: Wrappable): Wrappable | undefined {
  if (original !== setTimeout && original !== setImmediate) return undefined;
  return require('node:timers/promises')[original.name];
}

export function promisify(original: Wrappable): Wrappable {
  if (typeof original !== 'function') errors().validateFunction(original, 'original');
  const own = original[custom] ?? promisedTimer(original);
  if (own) {
    if (typeof own !== 'function') errors().validateFunction(own, 'util.promisify.custom');
    return markPromisified(own);
  }
  const names = original[resultNames];
  function promisified(this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error: unknown, ...results: unknown[]) => {
        if (error) reject(error);
        else if (names && results.length > 1) resolve(Object.fromEntries(names.map((name, at) => [name, results[at]])));
        else resolve(results[0]);
      });
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

function failWith(callback: Wrappable, reason: unknown): void {
  const message = 'Promise was rejected with falsy value';
  callback(reason || Object.assign(errors().codedError(Error, 'ERR_FALSY_VALUE_REJECTION', message), { reason }));
}

export function callbackify(original: Wrappable): Wrappable {
  errors().validateFunction(original, 'original');
  function callbackified(this: unknown, ...args: unknown[]): void {
    const last = args.pop() as Wrappable;
    errors().validateFunction(last, 'last argument');
    const callback = last.bind(this);
    original.apply(this, args).then(
      (value: unknown) => process.nextTick(callback, null, value),
      (reason: unknown) => process.nextTick(failWith, callback, reason),
    );
  }
  return Object.defineProperties(callbackified, {
    ...Object.getOwnPropertyDescriptors(original),
    length: { value: original.length + 1 },
    name: { value: `${original.name}Callbackified` },
  });
}
