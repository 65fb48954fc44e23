// Lists of nodes. A live one collects its items again after any change to the tree.
import { customInspect, tagClasses } from '../../common/properties.ts';
import { revision } from './tree.ts';

export class Collection<T> {
  declare readonly length: number;
  [index: number]: T;

  item(index: number): T | null {
    return this[index] ?? null;
  }
  [Symbol.iterator](): Iterator<T> {
    return Array.prototype.values.call(this);
  }
  [customInspect](): T[] {
    return [...this];
  }
}

export class HTMLCollection<T> extends Collection<T> {}
export class NodeList<T> extends Collection<T> {}

const { forEach, keys, values, entries } = Array.prototype;
Object.assign(NodeList.prototype, { forEach, keys, values, entries });
tagClasses(HTMLCollection, NodeList);

export function staticList<T>(items: T[]): NodeList<T> {
  return Object.defineProperty(Object.assign(new NodeList<T>(), items), 'length', { value: items.length });
}

export function liveList<T>(List: new () => Collection<T>, collect: () => T[]): Collection<T> {
  let items: T[] = [];
  let collectedAt = -1;
  function holder(list: object, key: string | symbol): object {
    if (typeof key === 'symbol' || (key !== 'length' && Number.isNaN(Number(key)))) return list;
    if (collectedAt !== revision.count) items = collect();
    collectedAt = revision.count;
    return items;
  }
  return new Proxy(new List(), {
    get: (list, key) => Reflect.get(holder(list, key), key),
    has: (list, key) => key in holder(list, key),
  });
}
