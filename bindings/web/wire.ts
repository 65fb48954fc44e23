// A message travels as text, since the realm that gets it may be a worker's.
export type Transfer = Iterable<object>;

/** Begins the report of a worker's error. No message begins with it. */
export const errorMark = '!';

const objects = () => require('./wire_objects.ts') as typeof import('./wire_objects.ts');

function survivesJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  return value === null || typeof value === 'string' || typeof value === 'boolean';
}

/** Throws a DataCloneError for what cannot be cloned. Most messages are primitives, which load no more code. */
export function pack(message: unknown, options?: Transfer | { transfer?: Transfer }): string {
  const transfer = [...((options && Symbol.iterator in options ? options : options?.transfer) ?? [])];
  if (transfer.length === 0 && message === undefined) return '';
  if (transfer.length === 0 && survivesJson(message)) return JSON.stringify(message);
  return objects().packObject(message, transfer);
}

export function unpack(text: string): { data: unknown; ports?: object[] } {
  if (text.startsWith('[')) return objects().unpackObject(text);
  return { data: text === '' ? undefined : JSON.parse(text) };
}
