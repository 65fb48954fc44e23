// pbkdf2 and scrypt, which the callback forms compute on the pool.
import * as native from 'native:crypto';
import { toBuffer } from '../bytes.ts';
import { errors, toCount, toDigest, toInput } from './arguments.ts';

type Done = (key: Uint8Array | number) => void;
type Derivation = (args: unknown[], done?: Done) => Uint8Array;

const secrets = ([password, salt, size]: unknown[]) =>
  [toInput(password, 'password'), toInput(salt, 'salt'), toCount(size, 'keylen')] as const;

const byPbkdf2: Derivation = ([password, salt, iterations, size, algorithm], done) =>
  native.pbkdf2(...secrets([password, salt, size]), toCount(iterations, 'iterations', 1), toDigest(algorithm), done);

const byScrypt: Derivation = (args, done) => {
  const options = (args[3] ?? {}) as Record<string, number | undefined>;
  const cost = toCount(options.N ?? options.cost ?? 16384, 'N');
  const blockSize = toCount(options.r ?? options.blockSize ?? 8, 'r', 1);
  const parallelism = toCount(options.p ?? options.parallelization ?? 1, 'p', 1);
  const memory = 128 * blockSize * (cost + 2 + parallelism);
  if (cost < 2 || (cost & (cost - 1)) !== 0 || memory > (options.maxmem ?? 32 * 2 ** 20)) {
    throw errors().codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
  }
  return native.scrypt(...secrets(args), cost, blockSize, parallelism, done);
};

const failure = (): Error => new Error('Deriving bits failed');

function syncForm(derive: Derivation): (...args: unknown[]) => Buffer {
  return (...args) => {
    const key = derive(args);
    if (typeof key === 'number') throw failure();
    return toBuffer(key);
  };
}

function callbackForm(derive: Derivation): (...args: unknown[]) => void {
  return (...args) => {
    const callback = args.pop() as (error: Error | null, key?: Buffer) => void;
    if (typeof callback !== 'function') throw errors().invalidArgType('callback', 'function', callback);
    derive(args, (key) => (typeof key === 'number' ? callback(failure()) : callback(null, toBuffer(key))));
  };
}

export const pbkdf2 = callbackForm(byPbkdf2);
export const pbkdf2Sync = syncForm(byPbkdf2);
export const scrypt = callbackForm(byScrypt);
export const scryptSync = syncForm(byScrypt);
