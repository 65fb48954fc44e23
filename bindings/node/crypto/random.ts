// Random values. With a callback, bytes take a trip to the pool.
import * as native from 'native:crypto';
import { toBuffer } from '../bytes.ts';
import { errors, toCount, toInput } from './arguments.ts';

type Callback<T> = (error: null | undefined, value: T) => void;

export function randomBytes(size: unknown, callback?: Callback<Buffer>): Buffer | undefined {
  const count = toCount(size, 'size');
  if (callback === undefined) return toBuffer(native.randomBytes(count));
  randomFill(toBuffer(new Uint8Array(count)), callback);
}

function partToFill(target: unknown, offset: unknown = 0, size?: unknown): Uint8Array {
  const whole = toInput(target, 'buf');
  const unit = (target as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const start = toCount(offset, 'offset', 0, whole.length / unit) * unit;
  return whole.subarray(
    start,
    size === undefined ? undefined : start + toCount(size, 'size', 0, (whole.length - start) / unit) * unit,
  );
}

export function randomFillSync<Target>(target: Target, offset?: number, size?: number): Target {
  const part = partToFill(target, offset, size);
  part.set(native.randomBytes(part.length));
  return target;
}

export function randomFill(target: unknown, ...rest: unknown[]): void {
  const callback = rest.pop() as Callback<unknown>;
  errors().validateFunction(callback, 'callback');
  const part = partToFill(target, ...rest);
  if (part.length === 0) return callback(null, target);
  native.randomBytes(part.length, (bytes) => {
    part.set(bytes as Uint8Array);
    callback(null, target);
  });
}

const randomIntRange = 2 ** 48;
let hasRandomCache = false;

export function randomInt(...args: unknown[]): number | undefined {
  const callback = typeof args.at(-1) === 'function' ? (args.pop() as Callback<number>) : undefined;
  const [min, max] = (args.length > 1 ? args : [0, args[0]]) as number[];
  if (!Number.isSafeInteger(min)) throw errors().invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw errors().invalidArgType('max', 'a safe integer', max);
  const span = max - min;
  if (span <= 0) throw errors().outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (span >= randomIntRange) throw errors().outOfRange('max - min', `<= ${randomIntRange - 1}`, span);

  let drawn: number;
  do drawn = native.randomBytes(6).reduce((sum, byte) => sum * 256 + byte, 0);
  while (drawn >= randomIntRange - (randomIntRange % span));
  const value = min + (drawn % span);
  if (!callback) {
    hasRandomCache = true;
    return value;
  }
  // Node draws from a cache, which the first call has to fill.
  const answer = () => {
    hasRandomCache = true;
    process.nextTick(callback, undefined, value);
  };
  if (hasRandomCache) answer();
  else native.randomBytes(0, answer);
}

export function randomUUID(): string {
  const bytes = native.randomBytes(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
