// Reads the arguments that file operations share. Errors are loaded only when one is thrown.
import { openFlags } from 'native:fs';

export const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');
export const bytes = () => require('../bytes.ts') as typeof import('../bytes.ts');

export interface Options {
  encoding?: string | null;
  flag?: string | number;
  mode?: string | number;
  signal?: AbortSignal;
  [other: string]: unknown;
}

export function toPath(value: unknown, name = 'path'): string {
  let path: string;
  if (typeof value === 'string') path = value;
  else if (value instanceof Uint8Array) path = bytes().fromBytes(value, 'utf8') as string;
  else if ((value as URL | null)?.href) path = require('node:url').fileURLToPath(value);
  else throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], value);
  if (!path.includes('\0')) return path;
  throw errors().invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
}

export function toInteger(value: unknown, name: string, min = 0, max = 2 ** 31 - 1): number {
  const valid = Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  if (!valid) require('../../common/coded_errors.ts').validateInteger(value, name, min, max);
  return value as number;
}

export const toDescriptor = (value: unknown): number => toInteger(value, 'fd');

/** -1 stands for the descriptor's own position. */
export function toPosition(value: unknown): number {
  return typeof value === 'number' || typeof value === 'bigint' ? Math.max(Number(value), -1) : -1;
}

export function toFlags(value: unknown): number {
  if (typeof value === 'number') return value;
  const letters = String(value ?? 'r');
  if (!/^(s?r|rs|x?[wa]|[wa]x|sa|as)\+?$/.test(letters)) throw errors().invalidArgValue('flags', value);
  const { O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, O_APPEND, O_EXCL, O_SYNC } = openFlags;
  const meanings: Record<string, number> = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };
  const oneWay = letters.includes('r') ? O_RDONLY : O_WRONLY;
  return [...letters].reduce((flags, letter) => flags | meanings[letter], letters.includes('+') ? O_RDWR : oneWay);
}

export function toMode(value: unknown, fallback?: number): number {
  if (typeof value !== 'string') return toInteger(value ?? fallback, 'mode', 0, 2 ** 32 - 1);
  if (/^[0-7]+$/.test(value)) return Number.parseInt(value, 8);
  throw errors().invalidArgValue('mode', value, 'must be a 32-bit unsigned integer or an octal string');
}

/** A string stands for the encoding. */
export function toOptions(value: unknown): Options {
  if (value === null || value === undefined || typeof value === 'function') return {};
  if (typeof value !== 'string' && typeof value !== 'object') {
    throw errors().invalidArgType('options', ['string', 'Object'], value);
  }
  const options: Options = typeof value === 'string' ? { encoding: value } : (value as Options);
  const { encoding, signal } = options;
  if (encoding && !['utf8', 'utf-8', 'buffer'].includes(encoding) && !Buffer.isEncoding(encoding)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  if (signal !== undefined) errors().validateAbortSignal(signal, 'options.signal');
  return options;
}

export function toData(value: unknown, name: string, encoding?: string | null): Uint8Array {
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return bytes().toBytes(value, encoding);
  throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

/** A name from the file system, in the encoding asked for. */
export function encodeName(name: string, { encoding }: Options): string | Buffer {
  return encoding ? bytes().fromBytes(bytes().toBytes(name), encoding) : name;
}

export function throwIfAborted(signal?: AbortSignal): void {
  if (signal?.aborted) throw errors().abortError(signal);
}
