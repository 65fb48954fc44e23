// The function that runs on a real host. It is sent there as text, so it stands alone and has Node 10's syntax.
// biome-ignore-all lint/complexity/useOptionalChain: Node 10 has none
// biome-ignore-all lint/suspicious/noExplicitAny: it looks at objects of every kind

declare const document: any;
declare const HTMLElement: any;

/** For each owner, the entry of each member. `bindings/surface/recorded.hpp` explains both. */
export type Surface = Record<string, Record<string, string>>;

/** `roots` are where the walk begins. A getter's type is learned from one of the `samples`. */
export function probe(roots: [string, any][], samples: any[]): Surface {
  const surface: Surface = {};
  const owners = new Map<unknown, string>();
  const queue: [string, any][] = [];
  const inBrowser = typeof process === 'undefined';
  const isObject = (value: unknown) => Object(value) === value;
  const usual = /^(constructor|prototype|arguments|caller|super_|__proto__|\w+ableState|withoutStackTrace|\d+)$/;
  // What these hold depends on the machine or on the program.
  const contents =
    /\.(readableBuffer|env|versions|config|release|_events|_cache|_pathCache|mainModule|settings|workers)$/;
  const services =
    /^(globalThis|worker|(WorkerGlobalScope|(Worker)?Navigator|Crypto)\.prototype|node:(?!.*prototype).*)$/;

  function membersOf(object: any, owner: string): string[] {
    const isPrivate = (name: string) => /^_(?!headers$)/.test(name) && owner.endsWith('.prototype');
    const isOfAnyFunction = (name: string) => typeof object === 'function' && (name === 'name' || name === 'length');
    const isWanted = (name: string) => !usual.test(name) && !isPrivate(name) && !isOfAnyFunction(name);
    return Object.getOwnPropertyNames(object).filter((name) => /^[\w$]+$/.test(name) && isWanted(name));
  }

  function visit(object: any, path: string): string {
    if (!owners.has(object)) {
      owners.set(object, path);
      queue.push([path, object]);
      if (typeof object === 'function' && isObject(object.prototype)) visit(object.prototype, `${path}.prototype`);
    }
    return owners.get(object) as string;
  }

  function attempt(action: () => any): any {
    try {
      const result = action();
      if (result instanceof Promise) result.catch(() => {});
      return result;
    } catch (_) {
      return undefined;
    }
  }

  /** The attribute that an element's property does no more than read and write. */
  function reflection(sample: any, name: string, blank: unknown): string | undefined {
    if (typeof HTMLElement === 'undefined' || !(sample instanceof HTMLElement)) return undefined;
    const sign = blank === false ? '!' : blank === '' ? '@' : blank === null ? '#' : undefined;
    const element: any = document.createElement(sample.localName);
    const value = blank === false || 'some text';
    if (!sign || attempt(() => Reflect.set(element, name, value) && element[name]) !== value) return undefined;
    return element.attributes.length === 1 ? sign + element.attributes[0].name : undefined;
  }

  function describeObject(value: any, path: string): string {
    const prototype = Object.getPrototypeOf(value);
    if (inBrowser && owners.has(prototype) && prototype !== Object.prototype) samples.push(value);
    const isInstance = prototype !== Object.prototype && owners.has(prototype);
    if (owners.has(value) || !isInstance) return visit(value, path);
    return owners.get(prototype) as string;
  }

  function describe(object: any, owner: string, name: string): string {
    const { value: plain, get, set } = Object.getOwnPropertyDescriptor(object, name) as PropertyDescriptor;
    if (set && /^on[a-z]+$/.test(name) && name !== 'only') return '*';
    const isPrototype = owner.endsWith('.prototype');
    const sample = isPrototype ? samples.find((each) => Object.prototype.isPrototypeOf.call(object, each)) : object;
    const value = get ? sample && attempt(() => get.call(sample)) : plain;
    const path = /^(globalThis|worker)$/.test(owner) ? name : `${owner}.${name}`;
    const isShallow = path.split('.').length <= 4;

    if (typeof value === 'function') {
      const isClass = isObject(value.prototype) && (/^[A-Z]/.test(name) || membersOf(value.prototype, '').length > 0);
      const hasMembers = isShallow && !isPrototype && (isClass || membersOf(value, path).length > 0);
      return hasMembers ? `(${visit(value, path)}` : '(';
    }
    if (isObject(value)) {
      const isCollection = 'length' in value || 'size' in value || 'then' in value || contents.test(path);
      const isState = isCollection || (get && !services.test(owner));
      return (isState ? '>' : ':') + (isShallow && !contents.test(path) ? describeObject(value, path) : '');
    }
    if (!get && !inBrowser && (value === undefined || value === null)) return `=${value}`;
    const isConstant = /^(?!URL$)([A-Z]|k[A-Z])/.test(name) || owner.endsWith('constants');
    const text = typeof value === 'bigint' ? undefined : JSON.stringify(value);
    if (isConstant && text !== undefined && text !== 'null' && /^\S{1,60}$/.test(text)) return `=${text}`;
    const blanks: Record<string, string> = { string: '""', number: '0', boolean: 'false', object: 'null' };
    return (set && reflection(sample, name, value)) || `?${blanks[typeof value] || ''}`;
  }

  for (const [owner, root] of roots) if (visit(root, owner) !== owner) queue.push([owner, root]);
  // Classes come first, so that an instance is known by its class. Second names, such as Image, come after them.
  for (const [owner, root] of roots) {
    const classes = membersOf(root, owner).filter((name) => /^[A-Z]/.test(name));
    const isFirstName = (name: string) => attempt(() => root[name].prototype.constructor.name) === name;
    for (const name of [...(inBrowser ? classes.filter(isFirstName) : []), ...classes]) describe(root, owner, name);
  }
  for (const [owner, object] of queue) {
    const members: Record<string, string> = Object.create(null);
    // What a prototype with no name of its own has counts as its child's.
    let link = object;
    do {
      for (const name of membersOf(link, owner)) members[name] = members[name] || describe(link, owner, name);
      link = Object.getPrototypeOf(link);
    } while (link && !owners.has(link));
    const parent = owners.get(link);
    if (parent && !/^(Object|Function)\.prototype$/.test(parent)) members['^'] = `:${parent}`;
    surface[owner] = members;
  }
  return surface;
}
