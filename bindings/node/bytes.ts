// Between text and bytes. UTF-8 needs no Buffer, which a search would otherwise load in every run.
import { decodeUtf8, encodeUtf8 } from 'native:engine';

const bufferClass = (): typeof Buffer => require('node:buffer').Buffer;

export const isUtf8 = (encoding: unknown): boolean => encoding === 'utf8' || encoding === 'utf-8';

export function toBytes(data: string | ArrayBufferView, encoding?: string | null): Uint8Array {
  if (typeof data !== 'string') return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return !encoding || isUtf8(encoding) ? encodeUtf8(data) : bufferClass().from(data, encoding as BufferEncoding);
}

/** A Buffer over the same memory. */
export function toBuffer(bytes: Uint8Array): Buffer {
  return bufferClass().from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Text if there is an encoding, and otherwise a Buffer. */
export function fromBytes(bytes: Uint8Array, encoding?: string | null): string | Buffer {
  if (isUtf8(encoding)) return decodeUtf8(bytes);
  return encoding && encoding !== 'buffer' ? toBuffer(bytes).toString(encoding as BufferEncoding) : toBuffer(bytes);
}

export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const joined = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}
