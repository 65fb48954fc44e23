// `mock` of node:test: functions and methods that record their calls.
import { refuseInTests } from '../refusals.ts';

type Callable = (...args: unknown[]) => unknown;

interface CallRecord {
  arguments: unknown[];
  this: unknown;
  target: unknown;
  result?: unknown;
  error?: unknown;
}

function mockFunction(original: Callable, replacement: Callable, times: number, undo?: () => void) {
  let calls: CallRecord[] = [];
  let implementation = replacement;
  const once = new Map<number, Callable>();
  const control = {
    get calls() {
      return [...calls];
    },
    callCount: () => calls.length,
    mockImplementation: (next: Callable) => {
      implementation = next;
    },
    mockImplementationOnce: (next: Callable, onCall = calls.length) => void once.set(onCall, next),
    resetCalls: () => {
      calls = [];
    },
    restore() {
      implementation = original;
      undo?.();
    },
  };

  function record(call: CallRecord, invoke: (chosen: Callable) => unknown): unknown {
    const chosen = once.get(calls.length) ?? implementation;
    once.delete(calls.length);
    if (calls.length + 1 === times) control.restore();
    try {
      call.result = invoke(chosen);
      return call.result;
    } catch (error) {
      call.error = error;
      throw error;
    } finally {
      calls.push({ error: undefined, result: undefined, ...call });
    }
  }

  const mocked = new Proxy(original, {
    get: (target, key) => (key === 'mock' ? control : Reflect.get(target, key)),
    apply: (_original, self, args) =>
      record({ arguments: args, this: self, target: undefined }, (chosen) => Reflect.apply(chosen, self, args)),
    construct: (target, args, newTarget) =>
      record({ arguments: args, this: undefined, target }, (chosen) =>
        Reflect.construct(chosen, args, newTarget),
      ) as object,
  });
  return { mocked, control };
}

function findDescriptor(object: object | null, name: PropertyKey): PropertyDescriptor | undefined {
  if (object === null) return undefined;
  return Object.getOwnPropertyDescriptor(object, name) ?? findDescriptor(Object.getPrototypeOf(object), name);
}

const functionsIn = (args: unknown[]) => args.filter((argument) => typeof argument === 'function') as Callable[];
const optionsIn = (args: unknown[]): { times?: number; getter?: boolean; setter?: boolean } =>
  args.find((argument) => typeof argument === 'object') ?? {};

export class MockTracker {
  readonly timers = {};
  #controls: { restore(): void }[] = [];

  constructor() {
    refuseInTests(this.timers, 'mock.timers', 'fake timers', 'enable tick runAll setTime');
    refuseInTests(this, 'mock', 'module mocks', 'module');
  }

  fn(...args: unknown[]): Callable {
    // A function expression, so that the mock can be called with `new`.
    // biome-ignore lint/complexity/useArrowFunction: see above
    const [original = function () {}, replacement = original] = functionsIn(args);
    return this.#track(mockFunction(original, replacement, optionsIn(args).times ?? Infinity));
  }

  method(object: object, name: PropertyKey, ...args: unknown[]): Callable {
    const { times = Infinity, getter, setter } = optionsIn(args);
    const slot = (getter && 'get') || (setter && 'set') || 'value';
    const original = slot === 'value' ? Reflect.get(object, name) : findDescriptor(object, name)?.[slot];
    if (typeof original !== 'function') throw new TypeError(`The property '${String(name)}' is not a method`);
    const descriptor = { ...findDescriptor(object, name), configurable: true };
    const undo = () => Object.defineProperty(object, name, descriptor);
    const mocked = this.#track(mockFunction(original, functionsIn(args)[0] ?? original, times, undo));
    Object.defineProperty(object, name, { ...descriptor, [slot]: mocked });
    return mocked;
  }

  getter(object: object, name: PropertyKey, ...args: unknown[]): Callable {
    return this.method(object, name, ...functionsIn(args), { ...optionsIn(args), getter: true });
  }

  setter(object: object, name: PropertyKey, ...args: unknown[]): Callable {
    return this.method(object, name, ...functionsIn(args), { ...optionsIn(args), setter: true });
  }

  restoreAll(): void {
    for (const control of this.#controls.toReversed()) control.restore();
  }

  reset(): void {
    this.restoreAll();
    this.#controls = [];
  }

  #track({ mocked, control }: ReturnType<typeof mockFunction>): Callable {
    this.#controls.push(control);
    return mocked;
  }
}
