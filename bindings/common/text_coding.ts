// TextEncoder and TextDecoder: https://encoding.spec.whatwg.org/#api.

import { encodeUtf8 } from 'native:engine';
import { noteGap } from 'native:host';
import { ChunkDecoder } from './chunk_decoder.ts';
import { type Codec, codecFor } from './encodings.ts';
import { inspectAs, tagClasses } from './properties.ts';

const errors = () => require('./coded_errors.ts') as typeof import('./coded_errors.ts');

export class TextEncoder {
  get encoding(): string {
    return 'utf-8';
  }

  encode(text: unknown = ''): Uint8Array {
    return encodeUtf8(`${text}`);
  }

  encodeInto(text: string, destination: Uint8Array): { read: number; written: number } {
    const bytes = encodeUtf8(text);
    let written = Math.min(bytes.length, destination.length);
    while ((bytes[written] & 0xc0) === 0x80) written--;
    destination.set(bytes.subarray(0, written));
    return { read: codecFor().decode(bytes.subarray(0, written)).length, written };
  }
}

// What the bytes 0x80 to 0x9f stand for; the rest of windows-1252 is Latin-1.
const windowsExtras = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const windows1252: Codec = {
  ...codecFor('latin1'),
  decode: (bytes) =>
    codecFor('latin1')
      .decode(bytes)
      .replace(/[\x80-\x9f]/g, (c) => windowsExtras[c.charCodeAt(0) - 0x80]),
};

const encodings: [name: string, labels: RegExp, codec: Codec][] = [
  ['utf-8', /^(unicode-1-1-)?utf-?8$/, codecFor('utf8')],
  ['utf-16le', /^(utf-16(le)?|ucs-2|unicode)$/, codecFor('utf16le')],
  ['windows-1252', /^(windows-1252|cp1252|latin1|l1|iso-?8859-1|(us-)?ascii)$/, windows1252],
];

export class TextDecoder {
  readonly #encoding: string;
  readonly #codec: Codec;
  readonly #chunks: ChunkDecoder;
  readonly #fatal: boolean;
  readonly #ignoreBOM: boolean;
  #atStart = true;

  constructor(label: unknown = 'utf-8', options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    const found = encodings.find(([, labels]) => labels.test(`${label}`.trim().toLowerCase()));
    if (!found) {
      noteGap('unsupported', `the encoding "${label}"`);
      const message = `The "${label}" encoding is not supported by phaseloop, which decodes UTF-8, UTF-16LE and Latin-1`;
      throw errors().codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', message);
    }
    [this.#encoding, , this.#codec] = found;
    this.#chunks = new ChunkDecoder(this.#codec);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding(): string {
    return this.#encoding;
  }
  get fatal(): boolean {
    return this.#fatal;
  }
  get ignoreBOM(): boolean {
    return this.#ignoreBOM;
  }

  decode(input: ArrayBufferView | ArrayBufferLike = new Uint8Array(0), options?: { stream?: boolean }): string {
    const view = input instanceof ArrayBuffer || input instanceof SharedArrayBuffer ? new Uint8Array(input) : input;
    if (!ArrayBuffer.isView(view)) {
      throw errors().invalidArgType('input', ['SharedArrayBuffer', 'ArrayBuffer', 'ArrayBufferView'], input);
    }
    const bytes = this.#chunks.take(view, !options?.stream);
    let text = this.#codec.decode(bytes);
    if (this.#codec.name === 'utf16le') text = text.toWellFormed() + (bytes.length % 2 ? '\ufffd' : '');
    if (this.#fatal && text.includes('\ufffd') && this.#codec.encode(text).join() !== bytes.join()) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw errors().codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    const dropMark = this.#atStart && !this.#ignoreBOM && text.startsWith('\ufeff');
    this.#atStart = !options?.stream || (this.#atStart && text === '');
    return dropMark ? text.slice(1) : text;
  }
}

tagClasses(TextEncoder, TextDecoder);
inspectAs(TextEncoder, ['encoding']);
inspectAs(TextDecoder, ['encoding', 'fatal', 'ignoreBOM']);
