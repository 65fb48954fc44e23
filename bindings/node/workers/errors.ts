// A worker's uncaught error. Unlike a message, it keeps the error's own properties, and never fails to be sent.
import { defineHidden } from '../../common/properties.ts';
import { cloneWithTransfer } from '../../common/structured_clone.ts';
import { pack, unpack } from './wire.ts';

const builtInErrors = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, Error];

function canClone(value: unknown): boolean {
  try {
    cloneWithTransfer(value);
    return true;
  } catch {
    return false;
  }
}

function describe(thrown: unknown): unknown[] {
  if (!(thrown instanceof Error)) return [-1, canClone(thrown) ? thrown : require('node:util').inspect(thrown)];
  const properties = [...new Set(['name', 'message', 'stack', ...Object.getOwnPropertyNames(thrown)])]
    .map((key) => [key, Reflect.get(thrown, key), {}.propertyIsEnumerable.call(thrown, key)])
    .filter(([, value]) => canClone(value));
  return [builtInErrors.findIndex((type) => thrown instanceof type), properties];
}

export const packError = (thrown: unknown): string => pack(cloneWithTransfer(describe(thrown)), []);

export function unpackError(text: string): unknown {
  const [type, contents] = unpack(text).value as [number, [string, unknown, boolean][]];
  if (type < 0) return contents;
  const error = new builtInErrors[type]();
  for (const [key, value, enumerable] of contents) {
    defineHidden(error, key, value);
    Object.defineProperty(error, key, { enumerable });
  }
  return error;
}
