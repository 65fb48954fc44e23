// Node's encodings, each as a pair of conversions between text and bytes.
import { priced } from 'native:costs';
import { decodeUtf8, encodeUtf8 } from 'native:engine';

export interface Codec {
  name: BufferEncoding;
  encode(text: string): Uint8Array;
  decode(bytes: Uint8Array): string;
}

const base64 = () => require('base64-js') as typeof import('base64-js');

function fromCodes(codes: Uint8Array | Uint16Array): string {
  let text = '';
  // In pieces, since a call takes only so many arguments.
  for (let at = 0; at < codes.length; at += 0x4000) {
    text += Reflect.apply(String.fromCharCode, undefined, codes.subarray(at, at + 0x4000));
  }
  return text;
}

function toCodes<Codes extends Uint8Array | Uint16Array>(text: string, codes: Codes): Codes {
  for (let index = 0; index < text.length; index++) codes[index] = text.charCodeAt(index);
  return codes;
}

/** Node takes either alphabet, skips what belongs to neither, and stops at padding. */
function fromBase64(text: string): Uint8Array {
  const digits = text.split('=', 1)[0].replace(/[^\w+/-]/g, '');
  const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits;
  return base64().toByteArray(whole.padEnd(Math.ceil(whole.length / 4) * 4, '='));
}

function fromHex(text: string): Uint8Array {
  const end = text.search(/[^\da-f]|$/i);
  return new Uint8Array(end >> 1).map((_, index) => Number.parseInt(text.slice(index * 2, index * 2 + 2), 16));
}

const toLatin1 = (text: string) => toCodes(text, new Uint8Array(text.length));
const plain = (bytes: Uint8Array) => new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);

const codecs: Codec[] = [
  { name: 'utf8', encode: encodeUtf8, decode: decodeUtf8 },
  { name: 'latin1', encode: toLatin1, decode: (bytes) => fromCodes(plain(bytes)) },
  { name: 'ascii', encode: toLatin1, decode: (bytes) => fromCodes(plain(bytes).map((byte) => byte & 0x7f)) },
  {
    name: 'utf16le',
    encode: (text) => new Uint8Array(toCodes(text, new Uint16Array(text.length)).buffer),
    decode: (bytes) => fromCodes(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
  },
  {
    name: 'hex',
    encode: fromHex,
    decode: (bytes) => Array.from(bytes, (byte) => (byte + 256).toString(16).slice(1)).join(''),
  },
  { name: 'base64', encode: fromBase64, decode: (bytes) => base64().fromByteArray(bytes) },
  {
    name: 'base64url',
    encode: fromBase64,
    decode: (bytes) => base64().fromByteArray(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  },
];

for (const codec of codecs.filter(({ name }) => name !== 'utf8')) {
  const like = codec.name === 'hex' ? 'Hex' : codec.name.startsWith('base64') ? 'Base64' : 'Latin1';
  codec.encode = priced(`from${like}`, codec.encode);
  codec.decode = priced(`to${like}`, codec.decode);
}

const byName = new Map<string, Codec>(codecs.map((codec) => [codec.name, codec]));
const aliases = { 'utf-8': 'utf8', binary: 'latin1', ucs2: 'utf16le', 'ucs-2': 'utf16le', 'utf-16le': 'utf16le' };
for (const [alias, name] of Object.entries(aliases)) byName.set(alias, byName.get(name) as Codec);

export const findCodec = (encoding: unknown): Codec | undefined => byName.get(`${encoding}`.toLowerCase());

export function codecFor(encoding: unknown = 'utf8'): Codec {
  const codec = findCodec(encoding);
  if (!codec) throw (require('./coded_errors.ts') as typeof import('./coded_errors.ts')).unknownEncoding(encoding);
  return codec;
}
