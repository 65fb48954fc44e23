// atob and btoa: https://html.spec.whatwg.org/#atob.

import { DOMException } from './dom_exception.ts';
import { codecFor } from './encodings.ts';

export function btoa(data: unknown): string {
  const text = `${data}`;
  if (/[\u0100-\uffff]/.test(text)) throw new DOMException('Invalid character', 'InvalidCharacterError');
  return codecFor('base64').decode(codecFor('latin1').encode(text));
}

export function atob(data: unknown): string {
  const packed = `${data}`.replace(/[\t\n\f\r ]/g, '');
  const digits = packed.length % 4 === 0 ? packed.replace(/==?$/, '') : packed;
  if (/[^A-Za-z\d+/]/.test(digits)) throw new DOMException('Invalid character', 'InvalidCharacterError');
  if (digits.length % 4 === 1) {
    throw new DOMException('The string to be decoded is not correctly encoded.', 'InvalidCharacterError');
  }
  return codecFor('latin1').decode(codecFor('base64').encode(digits));
}
