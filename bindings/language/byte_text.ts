// Uint8Array to and from text. Packages test for these methods and then use them, so a placeholder would not do.
import { codecFor } from '../common/encodings.ts';
import { unsupported } from '../common/unsupported.ts';

interface Options {
  alphabet?: 'base64' | 'base64url';
  omitPadding?: boolean;
  lastChunkHandling?: string;
}

function checkText(text: unknown): void {
  if (typeof text !== 'string') throw new TypeError('input argument must be a string');
}

export function toBase64(this: Uint8Array, { alphabet, omitPadding }: Options = {}): string {
  const padded = codecFor('base64').decode(this);
  const text = omitPadding ? padded.replace(/=+$/, '') : padded;
  return alphabet === 'base64url' ? text.replaceAll('+', '-').replaceAll('/', '_') : text;
}

export function fromBase64(text: string, { alphabet, lastChunkHandling = 'loose' }: Options = {}): Uint8Array {
  checkText(text);
  if (lastChunkHandling !== 'loose') throw unsupported('The lastChunkHandling of Uint8Array.fromBase64');
  const packed = text.replace(/[\t\n\f\r ]/g, '');
  const digits = packed.length % 4 === 0 ? packed.replace(/==?$/, '') : packed;
  const foreign = alphabet === 'base64url' ? /[^\w-]/ : /[^A-Za-z\d+/]/;
  if (foreign.test(digits) || digits.length % 4 === 1) throw new SyntaxError('The input is not valid base64');
  return new Uint8Array(codecFor('base64').encode(digits));
}

export function toHex(this: Uint8Array): string {
  return codecFor('hex').decode(this);
}

export function fromHex(text: string): Uint8Array {
  checkText(text);
  if (text.length % 2 === 1 || /[^\da-f]/i.test(text)) throw new SyntaxError('The input is not valid hex');
  return new Uint8Array(codecFor('hex').encode(text));
}
