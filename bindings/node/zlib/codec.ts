// The seven formats, and the steps that all three forms of each take.
import * as native from 'native:zlib';
import { toBytes } from '../bytes.ts';

export const constants = {
  Z_NO_FLUSH: 0,
  Z_PARTIAL_FLUSH: 1,
  Z_SYNC_FLUSH: 2,
  Z_FULL_FLUSH: 3,
  Z_FINISH: 4,
  Z_BLOCK: 5,
  Z_OK: 0,
  Z_STREAM_END: 1,
  Z_NEED_DICT: 2,
  Z_STREAM_ERROR: -2,
  Z_DATA_ERROR: -3,
  Z_MEM_ERROR: -4,
  Z_BUF_ERROR: -5,
  Z_NO_COMPRESSION: 0,
  Z_BEST_SPEED: 1,
  Z_BEST_COMPRESSION: 9,
  Z_DEFAULT_COMPRESSION: -1,
  Z_DEFAULT_STRATEGY: 0,
  Z_FILTERED: 1,
  Z_HUFFMAN_ONLY: 2,
  Z_RLE: 3,
  Z_FIXED: 4,
  Z_DEFAULT_CHUNK: 16384,
  Z_DEFAULT_WINDOWBITS: 15,
  Z_DEFAULT_MEMLEVEL: 8,
};

/** Whether a format compresses, and how zlib's window size says which wrapper it has. */
export const formats = {
  Deflate: [true, (bits: number) => bits],
  Inflate: [false, (bits: number) => bits],
  DeflateRaw: [true, (bits: number) => -bits],
  InflateRaw: [false, (bits: number) => -bits],
  Gzip: [true, (bits: number) => bits + 16],
  Gunzip: [false, (bits: number) => bits + 16],
  Unzip: [false, (bits: number) => bits + 32],
} as const;

export type Format = keyof typeof formats;

export interface Options {
  flush?: number;
  finishFlush?: number;
  chunkSize?: number;
  windowBits?: number;
  level?: number;
  memLevel?: number;
  strategy?: number;
  dictionary?: unknown;
}

const errors = () => require('../../common/coded_errors.ts');

export function toInput(data: unknown): Uint8Array {
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  if (typeof data === 'string' || ArrayBuffer.isView(data)) return toBytes(data);
  throw errors().invalidArgType('buffer', ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'], data);
}

export function openCodec(format: Format, options: Options): native.Codec {
  if (options.dictionary) throw errors().unsupported('The dictionary option of zlib');
  const setting = (name: keyof Options, fallback: number, min: number, max: number): number => {
    if (options[name] !== undefined) errors().validateInteger(options[name], `options.${name}`, min, max);
    return (options[name] as number | undefined) ?? fallback;
  };
  setting('chunkSize', 0, 64, 2 ** 31 - 1);
  const [compresses, wrap] = formats[format];
  const windowBits = wrap(Math.max(setting('windowBits', 15, 0, 15) || 15, 9));
  return native.open(
    compresses,
    windowBits,
    setting('level', -1, -1, 9),
    setting('memLevel', 8, 1, 9),
    setting('strategy', 0, 0, 4),
  );
}

/** The error that a step ended in, if any. `isFull` says that it stopped for want of room. */
export function errorOf([, status, , message]: native.Progress, flush: number, isFull: boolean): Error | undefined {
  const { Z_OK, Z_STREAM_END, Z_BUF_ERROR, Z_FINISH } = constants;
  const isStuck = status === Z_OK || status === Z_BUF_ERROR;
  if (status === Z_STREAM_END || (isStuck && (isFull || flush !== Z_FINISH))) return undefined;
  const errno = isStuck ? Z_BUF_ERROR : status;
  const code = Object.entries(constants).find(([name, value]) => value === errno && /ERROR|DICT/.test(name))?.[0];
  return Object.assign(new Error(isStuck ? 'unexpected end of file' : message || 'zlib error'), { errno, code });
}
