import { conform, conformMember } from 'native:surface';
import { inBrowser } from './host_kind.ts';

const listed = { enumerable: true };

function defineValue(target: object, key: PropertyKey, value: unknown, enumerable: boolean): void {
  Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}

/** Defines properties that are computed on first read and are plain values from then on. */
export function defineLazy(target: object, makers: Record<string, () => unknown>, enumerable = true): void {
  for (const key in makers) {
    Object.defineProperty(target, key, {
      enumerable,
      configurable: true,
      get() {
        const value = makers[key]();
        defineValue(target, key, value, enumerable);
        conformMember(target, key, value);
        return value;
      },
      set(value) {
        defineValue(this, key, value, enumerable);
      },
    });
  }
}

/** Sets a property that `console.log` and `Object.keys` do not show. */
export function defineHidden(target: object, key: PropertyKey, value: unknown): void {
  defineValue(target, key, value, false);
}

/** For web interfaces, parents first. Instances print as `[object Name]`, and have the members of the host's. */
export function tagClasses(...classes: { name: string; prototype: object }[]): void {
  for (const type of classes) {
    // Libraries such as zone.js find a class's members with `for…in`.
    for (const key of inBrowser ? Reflect.ownKeys(type.prototype) : []) {
      if (typeof key === 'string' && key !== 'constructor') Reflect.defineProperty(type.prototype, key, listed);
    }
    Object.defineProperty(type.prototype, Symbol.toStringTag, { value: type.name, configurable: true });
    conform(type, type.name);
  }
}

export const customInspect: unique symbol = Symbol.for('nodejs.util.inspect.custom');
export const dispose: unique symbol = Symbol.for('nodejs.dispose');
export const asyncDispose: unique symbol = Symbol.for('nodejs.asyncDispose');

type Inspect = (value: unknown, options: object) => string;

/** Makes `console.log` show the named getters of an instance, whose state is otherwise private. */
export function inspectAs(type: { prototype: object }, keys: readonly string[]): void {
  function show(this: Record<string, unknown>, depth: number, options: object, inspect: Inspect): string {
    if (depth < 0) return `[${this.constructor.name}]`;
    // The name counts towards the width of the line, so it has to be part of the object inspected.
    const { name } = this.constructor;
    const StandIn = { [name]: class {} }[name];
    const fields = Object.fromEntries(keys.map((key) => [key, this[key]]));
    return inspect(Object.assign(new StandIn(), fields), { ...options, depth });
  }
  defineHidden(type.prototype, customInspect, show);
}
