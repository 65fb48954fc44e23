// A message to another thread travels as text, since that has a realm of its own.
import type { Message } from '../ports/message_port.ts';

const objects = () => require('./wire_objects.ts') as typeof import('./wire_objects.ts');

function survivesJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0);
  return value === null || typeof value === 'string' || typeof value === 'boolean';
}

/** Takes a message that has been cloned, and adds the ends of channels that it holds to `carried`. */
export function pack(message: Message, carried: number[]): string {
  if (message.transferred.length === 0 && message.value === undefined) return '';
  if (message.transferred.length === 0 && survivesJson(message.value)) return JSON.stringify(message.value);
  return objects().packObject(message, carried);
}

export function unpack(text: string): Message {
  if (text.startsWith('[')) return objects().unpackObject(text);
  return { value: text === '' ? undefined : JSON.parse(text), transferred: [] };
}
