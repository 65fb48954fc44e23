// Hash and Hmac. Both keep their input until the digest is asked for.

import { chargeHashing, digest, digestSize, hmac } from 'native:crypto';
import { defineHidden } from '../../common/properties.ts';
import { fromBytes, joinBytes, toBuffer } from '../bytes.ts';
import { errors, toDigest, toInput } from './arguments.ts';

const digestState = Symbol('digestState');

class Digester {
  declare [digestState]: { algorithm: string; compute(data: Uint8Array): Uint8Array; chunks?: Uint8Array[] };

  constructor(algorithm: string, compute: (data: Uint8Array) => Uint8Array) {
    defineHidden(this, digestState, { algorithm, compute, chunks: [] });
  }

  update(data: unknown, encoding?: string): this {
    const chunks = chunksOf(this);
    const chunk = new Uint8Array(toInput(data, 'data', encoding));
    chargeHashing(this[digestState].algorithm, chunk.length);
    chunks.push(chunk);
    return this;
  }

  digest(encoding?: string): string | Buffer {
    const result = this[digestState].compute(joinBytes(chunksOf(this)));
    this[digestState].chunks = undefined;
    return fromBytes(result, encoding);
  }

  _transform(chunk: Buffer, _encoding: string, done: () => void): void {
    this.update(chunk);
    done();
  }

  _flush(done: (error: null, result: unknown) => void): void {
    done(null, this.digest());
  }
}

function chunksOf(digester: Digester): Uint8Array[] {
  const { chunks } = digester[digestState];
  if (!chunks) throw errors().codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return chunks;
}

// A digester is also a Transform. Few scripts use it as one, so it becomes one when they first call a stream's method.
for (const name of ['on', 'once', 'addListener', 'prependListener', 'write', 'end', 'read', 'pipe', 'setEncoding']) {
  const becomeStream = function (this: Digester, ...args: unknown[]): unknown {
    const { Transform } = require('node:stream');
    const members: Record<string, unknown> = {};
    for (const key of ['update', 'digest', 'copy', '_transform', '_flush']) members[key] = Reflect.get(this, key);
    Reflect.apply(Transform, Object.setPrototypeOf(Object.assign(this, members), Transform.prototype), []);
    return Reflect.apply(Reflect.get(this, name), this, args);
  };
  Object.defineProperty(Digester.prototype, name, { value: becomeStream, writable: true, configurable: true });
}

export class Hash extends Digester {
  constructor(algorithm: string) {
    super(algorithm, (data) => digest(algorithm, data));
    if (typeof algorithm !== 'string') throw errors().invalidArgType('algorithm', 'string', algorithm);
    if (digestSize(algorithm) === 0) throw new Error('Digest method not supported');
  }

  copy(): Hash {
    const copy = new Hash(this[digestState].algorithm);
    copy[digestState].chunks = [...chunksOf(this)];
    return copy;
  }
}

export class Hmac extends Digester {
  constructor(algorithm: string, key: unknown) {
    const [name, secret] = [toDigest(algorithm), new Uint8Array(toInput(key, 'key'))];
    super(name, (data) => hmac(name, secret, data));
  }
}

export function timingSafeEqual(first: unknown, second: unknown): boolean {
  const [left, right] = [toBuffer(toInput(first, 'buf1')), toInput(second, 'buf2')];
  if (left.length === right.length) return left.reduce((bits, byte, index) => bits | (byte ^ right[index]), 0) === 0;
  throw errors().codedError(
    RangeError,
    'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
    'Input buffers must have the same byte length',
  );
}
