// Decodes bytes that arrive in pieces, holding back a character that is not complete yet.
import type { Codec } from './encodings.ts';

function unfinishedUtf8(bytes: Uint8Array): number {
  for (let held = 1; held <= Math.min(3, bytes.length); held++) {
    const byte = bytes[bytes.length - held];
    if ((byte & 0xc0) === 0x80) continue;
    const needed = Math.clz32(~byte << 24);
    return needed > held && needed <= 4 ? held : 0;
  }
  return 0;
}

function unfinishedUtf16(bytes: Uint8Array): number {
  const odd = bytes.length % 2;
  const endsInHighSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
  return odd + (endsInHighSurrogate ? 2 : 0);
}

const unfinished: Partial<Record<BufferEncoding, (bytes: Uint8Array) => number>> = {
  utf8: unfinishedUtf8,
  utf16le: unfinishedUtf16,
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

export class ChunkDecoder {
  readonly #codec: Codec;
  held = new Uint8Array(0);

  constructor(codec: Codec) {
    this.#codec = codec;
  }

  /** The bytes that can be decoded now: all that is left, if this is the `last` piece. */
  take(piece: ArrayBufferView, last: boolean): Uint8Array {
    let bytes = new Uint8Array(piece.buffer, piece.byteOffset, piece.byteLength);
    if (this.held.length > 0) {
      const joined = new Uint8Array(this.held.length + bytes.length);
      joined.set(this.held);
      joined.set(bytes, this.held.length);
      bytes = joined;
    }
    const end = bytes.length - (last ? 0 : (unfinished[this.#codec.name]?.(bytes) ?? 0));
    this.held = bytes.slice(end);
    return bytes.subarray(0, end);
  }

  decode(piece: ArrayBufferView, last: boolean): string {
    return this.#codec.decode(this.take(piece, last));
  }
}
