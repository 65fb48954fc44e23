import { rules } from 'native:host';
import * as native from 'native:zlib';
import { defineLazy } from '../../common/properties.ts';
import { joinBytes, toBuffer } from '../bytes.ts';
import { constants, errorOf, type Format, formats, type Options, openCodec, toInput } from '../zlib/codec.ts';

type Converted = (error: Error | null, result?: Buffer) => void;

const largestOutputStep = 1024 * 1024;

const streams = () => require('../zlib/streams.ts') as typeof import('../zlib/streams.ts');

function convertSync(format: Format, data: unknown, options: Options = {}): Buffer {
  const codec = openCodec(format, options);
  const { finishFlush = constants.Z_FINISH, chunkSize = constants.Z_DEFAULT_CHUNK } = options;
  const chunks: Uint8Array[] = [];
  native.setInput(codec, toInput(data));
  for (let isFull = true; isFull; ) {
    const progress = native.step(codec, finishFlush, chunkSize);
    isFull = progress[0].length === chunkSize;
    const error = errorOf(progress, finishFlush, isFull);
    if (error) throw error;
    chunks.push(progress[0]);
  }
  return toBuffer(joinBytes(chunks));
}

function convertInOneWrite(format: Format, data: unknown, options: Options = {}, callback: Converted): void {
  const codec = openCodec(format, options);
  const { finishFlush = constants.Z_FINISH, chunkSize = constants.Z_DEFAULT_CHUNK } = options;
  const chunks: Uint8Array[] = [];
  const advance = (room: number) =>
    native.step(codec, finishFlush, room, (progress) => {
      const isFull = progress[0].length === room;
      const error = errorOf(progress, finishFlush, isFull);
      chunks.push(progress[0]);
      if (error) process.nextTick(callback, error);
      else if (isFull) advance(Math.max(room, Math.min(2 * room, largestOutputStep)));
      else callback(null, toBuffer(joinBytes(chunks)));
    });
  native.setInput(codec, toInput(data));
  advance(chunkSize);
}

function makeStreamClass(format: Format): unknown {
  class Stream extends streams().Zlib {
    constructor(options?: Options) {
      super(format, options);
    }
  }
  return require('../callable.ts').withOptionalNew(Object.defineProperty(Stream, 'name', { value: format }));
}

// biome-ignore lint/suspicious/noExplicitAny: the members are made from a table.
const zlib: Record<string, any> = {
  ...constants,
  constants,
  crc32: (data: unknown, start = 0) => native.crc32(toInput(data), start),
};

for (const format of Object.keys(formats) as Format[]) {
  const name = format[0].toLowerCase() + format.slice(1);
  defineLazy(zlib, { [format]: () => makeStreamClass(format) });
  zlib[`create${format}`] = function create(options?: Options) {
    return new zlib[format](options);
  };
  zlib[`${name}Sync`] = (data: unknown, options?: Options) => convertSync(format, data, options);
  zlib[name] = (data: unknown, ...rest: unknown[]) => {
    const callback = rest.pop() as Converted;
    if (typeof callback !== 'function')
      throw require('../../common/coded_errors.ts').invalidArgType('callback', 'function', callback);
    if (rules.zlibInOneWrite) convertInOneWrite(format, data, rest[0] as Options, callback);
    else streams().convert(new zlib[format](rest[0]), toInput(data), callback);
  };
}

export default zlib;
