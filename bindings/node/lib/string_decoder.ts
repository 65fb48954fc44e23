import { ChunkDecoder } from '../../common/chunk_decoder.ts';
import { invalidArgType } from '../../common/coded_errors.ts';
import { codecFor } from '../../common/encodings.ts';
import { defineHidden } from '../../common/properties.ts';
import { callable } from '../callable.ts';

const decoder = Symbol('decoder');

class Decoder {
  declare encoding: BufferEncoding;
  declare [decoder]: ChunkDecoder;

  // biome-ignore lint/complexity/noUselessConstructor: gives `callable` the type of its argument
  constructor(_encoding?: string) {}

  write(chunk: string | ArrayBufferView): string {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw invalidArgType('buf', ['Buffer', 'TypedArray', 'DataView'], chunk);
    return this[decoder].decode(chunk, false);
  }

  end(chunk?: string | ArrayBufferView): string {
    return (chunk === undefined ? '' : this.write(chunk)) + this[decoder].decode(new Uint8Array(0), true);
  }
}

const StringDecoder = callable(Decoder, 'StringDecoder', (self, encoding) => {
  const codec = codecFor(encoding || undefined);
  self.encoding = codec.name;
  defineHidden(self, decoder, new ChunkDecoder(codec));
});

export default { StringDecoder };
