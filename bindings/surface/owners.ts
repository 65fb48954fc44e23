// The classes and objects that placeholders give. Each has placeholders for its own members in turn.
import { conform, detailOf, ownerOf } from 'native:surface';
import { inBrowser } from '../common/host_kind.ts';
import { unsupported } from '../common/unsupported.ts';

type RareGlobals = typeof import('../web/rare_globals.ts');
type Holder = Record<string, unknown>;

const made = new Map<string, unknown>();
const sought = new Set<string>();
const lackedPrototypes = new WeakSet<object>();
const nameOf = (path: string) => path.replace('node:', '');

/** What a script would find at that path. */
function find(path: string): Holder | undefined {
  const [first, ...rest] = path.split('.');
  const { loadBuiltin } = first.startsWith('node:') ? require('../modules/builtins.ts') : ({} as never);
  const root = loadBuiltin ? loadBuiltin(first) : first === 'worker' ? globalThis : Reflect.get(globalThis, first);
  return rest.reduce((holder, name) => holder?.[name], root);
}

function makeClass(path: string): unknown {
  const name = nameOf(path).replace(/.*\./, '');
  const owner = `${path}.prototype`;
  function Lacked(): never {
    throw unsupported(nameOf(path));
  }
  // Ours may be a plain object, as `navigator` is.
  function isInstance(this: { prototype: object }, value: unknown): boolean {
    for (let link = value as object; Object(link) === link; link = Object.getPrototypeOf(link)) {
      if (
        link === this.prototype ? link !== value : this === Lacked && link !== this.prototype && ownerOf(link) === owner
      )
        return true;
    }
    return false;
  }
  made.set(path, Lacked);
  Object.defineProperties(Lacked, { name: { value: name }, [Symbol.hasInstance]: { value: isInstance } });
  const parent = detailOf(owner, '^');
  Object.setPrototypeOf(Lacked.prototype, (parent && find(parent)) || Object.prototype);
  if (!path.startsWith('node:')) {
    Object.defineProperty(Lacked.prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
  lackedPrototypes.add(Lacked.prototype);
  return conform(Lacked, path);
}

function makeInstance(path: string, owner: string): object | undefined {
  const prototype = find(owner);
  if (!prototype || !lackedPrototypes.has(prototype)) return undefined;
  function iterate(): never {
    throw unsupported(nameOf(path));
  }
  return Object.create(prototype, { [Symbol.iterator]: { value: iterate } });
}

function make(path: string, owner: string, isFunction: boolean): unknown {
  const ours = inBrowser && (require('../web/rare_globals.ts') as RareGlobals).rareGlobal(path);
  if (ours) return conform(ours, isFunction ? path : owner);
  if (owner === path) return isFunction ? makeClass(path) : conform({}, path);
  if (owner.endsWith('.prototype')) return makeInstance(path, owner);
  return owner ? find(owner) : undefined;
}

/** The value of the placeholder at `path`, whose members are `owner`'s. Undefined if there can be no harmless one. */
export function valueAt(path: string, owner: string, isFunction: boolean): unknown {
  if (made.has(path)) return made.get(path);
  // One object can have two paths, as `sys` and `util` do, and then the way to the owner leads back here.
  if (sought.has(path)) return valueAt(owner, owner, isFunction);
  if (path !== owner) sought.add(path);
  try {
    made.set(path, make(path, owner, isFunction));
  } finally {
    sought.delete(path);
  }
  return made.get(path);
}
