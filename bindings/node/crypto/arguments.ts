import { digestSize } from 'native:crypto';
import { toBytes } from '../bytes.ts';

export const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');

export function toInput(value: unknown, name: string, encoding?: string): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return toBytes(value, encoding);
  throw errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], value);
}

export function toCount(value: unknown, name: string, min = 0, max = 2 ** 31 - 1): number {
  require('../../common/coded_errors.ts').validateInteger(value, name, min, max);
  return value as number;
}

export function toDigest(name: unknown): string {
  if (typeof name !== 'string') throw errors().invalidArgType('digest', 'string', name);
  if (digestSize(name) === 0)
    throw errors().codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  return name;
}
