// Each function that takes `done` runs on the pool if it is given one. A number in place of bytes is a failure.
declare module 'native:crypto' {
  type Done = (result: Uint8Array | number) => void;

  /** The size in bytes of an algorithm's digest, or 0 if there is no such algorithm. */
  export function digestSize(algorithm: string): number;
  export function digest(algorithm: string, data: Uint8Array, done?: Done): Uint8Array;
  export function chargeHashing(algorithm: string, bytes: number): void;
  export function hmac(algorithm: string, key: Uint8Array, data: Uint8Array): Uint8Array;
  /** The same bytes in every run on the virtual clock. */
  export function randomBytes(size: number, done?: Done): Uint8Array;
  export function pbkdf2(
    password: Uint8Array,
    salt: Uint8Array,
    size: number,
    iterations: number,
    algorithm: string,
    done?: Done,
  ): Uint8Array;
  export function scrypt(
    password: Uint8Array,
    salt: Uint8Array,
    size: number,
    cost: number,
    blockSize: number,
    parallelism: number,
    done?: Done,
  ): Uint8Array;
}
