// `util.format`: printf-like placeholders, then the remaining arguments separated by spaces.
import { rules } from 'native:host';
import type { InspectOptions } from './inspect/options.ts';

function inspect(value: unknown, options?: InspectOptions): string {
  return (require('./inspect.ts') as typeof import('./inspect.ts')).inspect(value, options);
}

function json(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError && /circular/i.test(error.message)) return '[Circular]';
    throw error;
  }
}

/** Whether the object, or a class written in JavaScript, says how it turns into a string. */
function convertsItself(value: Record<PropertyKey, unknown>): boolean {
  const isScripted = (method: unknown) =>
    typeof method === 'function' && !Function.prototype.toString.call(method).includes('[native code]');
  return !(value instanceof Uint8Array) && (isScripted(value.toString) || isScripted(value[Symbol.toPrimitive]));
}

function substitute(letter: string, value: unknown, options?: InspectOptions): string {
  const number = (convert: (value: string) => number | bigint) =>
    inspect(typeof value === 'symbol' ? Number.NaN : convert(value as string), { ...options, colors: false });
  switch (letter) {
    case 's':
      if (typeof value === 'number' || typeof value === 'bigint') return number(() => value);
      if (typeof value !== 'object' || value === null || convertsItself(value as never)) return String(value);
      return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
    case 'd':
      return number(typeof value === 'bigint' ? BigInt : Number);
    case 'i':
      return number(typeof value === 'bigint' ? BigInt : Number.parseInt);
    case 'f':
      return number(Number.parseFloat);
    case 'j':
      return json(value);
    case 'o':
      return inspect(value, { ...options, showHidden: true, depth: 4 });
    case 'O':
      return inspect(value, options);
    default:
      return '';
  }
}

export function formatWithOptions(options: InspectOptions | undefined, ...args: unknown[]): string {
  const parts: string[] = [];
  let next = 0;
  if (typeof args[0] === 'string' && args.length > 1 && args[0].includes('%')) {
    next = 1;
    const fill = (placeholder: string, letter: string) => {
      if (letter === '%') return '%';
      return next < args.length ? substitute(letter, args[next++], options) : placeholder;
    };
    parts.push(args[0].replace(/%([sdifjoOc%])/g, fill));
  }
  const quotesStrings = rules.legacyInspect && typeof args[0] !== 'string';
  for (const value of args.slice(next)) {
    parts.push(typeof value === 'string' && !quotesStrings ? value : inspect(value, options));
  }
  return parts.join(' ');
}

export const format = (...args: unknown[]): string => formatWithOptions(undefined, ...args);
