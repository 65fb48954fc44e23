// Built-ins that V8 has and the engine lacks. Each is loaded when a script first names it.
import { block } from 'native:host';
import { unsupported } from '../common/unsupported.ts';

type Mapper = (value: unknown, index: number) => unknown;
type Source = Partial<Iterable<unknown> & AsyncIterable<unknown>> & ArrayLike<unknown>;

export async function fromAsync(source: Source, map?: Mapper, receiver?: unknown): Promise<unknown[]> {
  if (map !== undefined && typeof map !== 'function') throw new TypeError(`${String(map)} is not a function`);
  const values: unknown[] = [];
  if (source[Symbol.asyncIterator] ?? source[Symbol.iterator]) {
    for await (const value of source as AsyncIterable<unknown>) {
      values.push(map ? await map.call(receiver, value, values.length) : value);
    }
  } else {
    for (const item of Array.from(source)) {
      const value = await item;
      values.push(map ? await map.call(receiver, value, values.length) : value);
    }
  }
  return values;
}

/** With no other thread to wake it, this is a way to sleep. */
export function atomicsWait(cells: Int32Array, index: number, expected: number, timeout = Number.NaN): string {
  if (Atomics.load(cells, index) !== expected) return 'not-equal';
  if (!(timeout < Number.POSITIVE_INFINITY)) throw unsupported('Atomics.wait with no timeout');
  block(Math.max(timeout, 0));
  return 'timed-out';
}

/** Nothing is, since `JSON.rawJSON` is refused. */
export const isRawJSON = (): boolean => false;
