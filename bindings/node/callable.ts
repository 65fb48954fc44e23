import { defineHidden } from '../common/properties.ts';

/**
 * Turns a class into an old-style constructor with the same methods. Packages call `EventEmitter.call(this)`, leave
 * out `new` and copy methods with `Object.assign`, none of which a class allows. `initialize` runs in place of the
 * class's own constructor, so the class must not have field initialisers or private members.
 */
export function callable<Class extends new (...args: never[]) => object>(
  source: Class,
  name: string,
  initialize: (self: InstanceType<Class>, ...args: ConstructorParameters<Class>) => void,
): Class {
  function Constructor(this: InstanceType<Class>, ...args: ConstructorParameters<Class>): unknown {
    if (!((this as object) instanceof Constructor)) return Reflect.construct(Constructor, args);
    initialize(this, ...args);
    return undefined;
  }
  const { prototype } = source;
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (Object.getOwnPropertyDescriptor(prototype, key)?.writable) {
      Object.defineProperty(prototype, key, { enumerable: true });
    }
  }
  defineHidden(prototype, 'constructor', Constructor);
  Constructor.prototype = prototype;
  Object.defineProperty(Constructor, 'name', { value: name });
  return Object.setPrototypeOf(Constructor, Object.getPrototypeOf(source));
}

/** For a class that Node lets one call without `new`, and that packages do not inherit from by `call`. */
export function withOptionalNew<Class extends new (...args: never[]) => object>(source: Class): Class {
  const callableClass = new Proxy(source, { apply: (_source, _self, args) => Reflect.construct(source, args) });
  defineHidden(source.prototype, 'constructor', callableClass);
  return callableClass;
}
