// Buffer is the `buffer` package, with text conversion replaced: the package does it byte by byte in JavaScript and
// lacks base64url. Its argument errors also get Node's codes here.
import { priced } from 'native:costs';
import { Buffer as PackageBuffer } from 'buffer/';
import { codecFor, findCodec } from '../../common/encodings.ts';
import { customInspect, defineHidden } from '../../common/properties.ts';

const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');

export const Buffer = PackageBuffer as unknown as BufferConstructor;
export const limits = { inspectedBytes: 50, length: 2 ** 31 - 1 };

const adopt = (bytes: Uint8Array): Buffer => Object.setPrototypeOf(bytes, Buffer.prototype);
const copyOf = priced('copy', (bytes: Uint8Array) => adopt(new Uint8Array(bytes)));
const encode = (text: string, encoding: unknown) =>
  codecFor(typeof encoding === 'string' && encoding !== '' ? encoding : undefined).encode(text);
const isBinary = (value: unknown): value is ArrayBufferView | ArrayBufferLike =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

function checkBytes(value: unknown, name: string): void {
  if (!(value instanceof Uint8Array)) throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

function allocate(size: number): Buffer {
  if (typeof size !== 'number') throw errors().invalidArgType('size', 'number', size);
  if (!(size >= 0 && size <= limits.length)) throw errors().outOfRange('size', `>= 0 && <= ${limits.length}`, size);
  return adopt(new Uint8Array(size));
}

/** The longest start of `bytes` that fits in `room` without splitting a character. */
function fitting(bytes: Uint8Array, room: number, encoding: BufferEncoding): Uint8Array {
  if (bytes.length <= room) return bytes;
  let end = encoding === 'utf16le' ? room & ~1 : room;
  while (encoding === 'utf8' && (bytes[end] & 0xc0) === 0x80) end--;
  return bytes.subarray(0, end);
}

const { from } = Buffer;
const { fill } = Buffer.prototype;

/** The package sets one byte at a time, so it writes the pattern once and the rest is copied from that. */
function fillRange(buffer: Buffer, pattern: unknown, range: unknown[]): Buffer {
  const [start = 0, end = buffer.length] = range as number[];
  const period = pattern instanceof Uint8Array ? pattern.length : 1;
  const isPlain = Number.isInteger(start) && Number.isInteger(end) && start >= 0 && end <= buffer.length;
  if (!isPlain || period === 0 || start + period >= end) return fill.call(buffer, pattern, ...range);
  fill.call(buffer, pattern, start, start + period);
  for (let done = period; start + done < end; done *= 2) {
    buffer.copyWithin(start + done, start, Math.min(start + done, end - done));
  }
  return buffer;
}

Object.assign(Buffer, {
  from(value: unknown, encodingOrOffset?: number, length?: number): Buffer {
    if (typeof value === 'string') return adopt(encode(value, encodingOrOffset));
    if (value instanceof Uint8Array) return copyOf(value);
    try {
      if (typeof value === 'object') return from(value as ArrayBuffer, encodingOrOffset, length);
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    const kinds = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
    const message = `The first argument must be ${kinds}. Received ${errors().describeReceived(value)}`;
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  },
  of: (...bytes: number[]): Buffer => adopt(new Uint8Array(bytes)),
  alloc: (size: number, value?: string, encoding?: BufferEncoding): Buffer =>
    value === undefined || size === 0 ? allocate(size) : allocate(size).fill(value, 0, size, encoding),
  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  copyBytesFrom(view: Uint8Array, offset = 0, length = view.length): Buffer {
    const part = view.subarray(offset, offset + length);
    return Buffer.from(new Uint8Array(part.buffer, part.byteOffset, part.byteLength));
  },
  isBuffer: (value: unknown): boolean => value instanceof Buffer,
  isEncoding: (encoding: unknown): boolean => typeof encoding === 'string' && findCodec(encoding) !== undefined,
  byteLength(value: unknown, encoding?: string): number {
    if (typeof value === 'string') return (findCodec(encoding) ?? codecFor()).encode(value).length;
    if (!isBinary(value)) throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], value);
    return value.byteLength;
  },
  concat(list: Uint8Array[], length?: number): Buffer {
    if (!Array.isArray(list)) throw errors().invalidArgType('list', 'Array', list);
    if (list.length === 0) return allocate(0);
    for (const [index, part] of list.entries()) checkBytes(part, `list[${index}]`);
    if (length !== undefined) errors().validateInteger.call(undefined, length, 'length', 0);
    const joined = allocate(length ?? list.reduce((total, part) => total + part.length, 0));
    let at = 0;
    for (const part of list) {
      if (at >= joined.length) break;
      joined.set(at + part.length > joined.length ? part.subarray(0, joined.length - at) : part, at);
      at += part.length;
    }
    return joined;
  },
});

function toText(this: Buffer, encoding?: string, start?: number, end?: number): string {
  if (start === undefined && end === undefined) return codecFor(encoding).decode(this);
  const clamp = (index: unknown) => Math.max(Number(index) || 0, 0);
  return codecFor(encoding).decode(this.subarray(clamp(start), end === undefined ? end : clamp(end)));
}

Object.assign(Buffer.prototype, {
  toString: toText,
  toLocaleString: toText,
  subarray(this: Buffer, start?: number, end?: number): Buffer {
    return adopt(new Uint8Array(this.buffer, this.byteOffset, this.length).subarray(start, end));
  },
  write(this: Buffer, text: string, ...rest: (number | string | undefined)[]): number {
    if (typeof text !== 'string')
      throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    const codec = codecFor((typeof rest.at(-1) === 'string' && rest.pop()) || undefined);
    const [offset = 0, length = this.length] = rest as number[];
    for (const [name, value] of Object.entries({ offset, length })) {
      if (!(value >>> 0 === value && value <= this.length))
        errors().validateInteger.call(undefined, value, name, 0, this.length);
    }
    const bytes = fitting(codec.encode(text), Math.min(length, this.length - offset), codec.name);
    this.set(bytes, offset);
    return bytes.length;
  },
  fill(this: Buffer, value: unknown, ...rest: unknown[]): Buffer {
    if (typeof value !== 'string')
      return fillRange(this, value instanceof Uint8Array ? Buffer.from(value) : value, rest);
    const bytes = adopt(encode(value, typeof rest.at(-1) === 'string' ? rest.pop() : undefined));
    if (bytes.length === 0 && value !== '') throw errors().invalidArgValue('value', value);
    return fillRange(this, value === '' ? 0 : bytes, rest);
  },
  equals(this: Buffer, other: Uint8Array): boolean {
    checkBytes(other, 'otherBuffer');
    return this.length === other.length && this.every((byte, index) => byte === other[index]);
  },
  copy(this: Buffer, target: Uint8Array, targetStart = 0, sourceStart = 0, sourceEnd = this.length): number {
    checkBytes(target, 'target');
    for (const [name, value] of Object.entries({ targetStart, sourceStart, sourceEnd })) {
      if (value < 0) throw errors().outOfRange(name, '>= 0', value);
    }
    if (targetStart >= target.length) return 0;
    const part = this.subarray(sourceStart, Math.min(sourceEnd, Number(sourceStart) + target.length - targetStart));
    target.set(part, targetStart);
    return part.length;
  },
});

for (const name of ['readBigUInt64LE', 'readBigUInt64BE', 'writeBigUInt64LE', 'writeBigUInt64BE']) {
  Buffer.prototype[name.replace('UInt', 'Uint')] = Buffer.prototype[name];
}

// Undocumented, but fast parsers on npm call them.
for (const encoding of ['ascii', 'base64', 'base64url', 'hex', 'latin1', 'ucs2', 'utf8'] as const) {
  Buffer.prototype[`${encoding}Slice`] = function (this: Buffer, start?: number, end?: number): string {
    return this.toString(encoding, start, end);
  };
  Buffer.prototype[`${encoding}Write`] = function (this: Buffer, text: string, at = 0, length = this.length): number {
    return this.write(text, at, length, encoding);
  };
}

// The package searches only for its own kind of buffer, and in its own encodings.
for (const name of ['indexOf', 'lastIndexOf'] as const) {
  const search = Buffer.prototype[name];
  Buffer.prototype[name] = function find(this: Buffer, value: unknown, start?: unknown, encoding?: unknown): number {
    if (typeof start === 'string') return find.call(this, value, undefined, start);
    if (typeof value === 'number') return search.call(this, value, start);
    const needle = typeof value === 'string' ? encode(value, encoding) : (value as Uint8Array);
    if (!(needle instanceof Uint8Array))
      throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);
    if (needle.length > 0) return search.call(this, Buffer.from(needle), start);
    return Math.min(Math.max(Number(start ?? (name === 'indexOf' ? 0 : this.length)) || 0, 0), this.length);
  };
}

Reflect.deleteProperty(Buffer.prototype, '_isBuffer');

Buffer.concat = priced('copy', Buffer.concat);
Buffer.compare = priced('compare', Buffer.compare);
for (const [name, work] of Object.entries({ fill: 'fill', equals: 'compare', indexOf: 'search' } as const)) {
  Buffer.prototype[name] = priced(work, Buffer.prototype[name]);
}

defineHidden(Buffer.prototype, customInspect, function inspect(this: Buffer): string {
  const { hexBytes } = require('../../common/inspect/builtins.ts') as typeof import('../../common/inspect/builtins.ts');
  return `<Buffer ${hexBytes(this, limits.inspectedBytes)}>`;
});
Buffer.prototype.inspect = Buffer.prototype[customInspect];
