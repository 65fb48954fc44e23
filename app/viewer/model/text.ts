import { withoutColours } from './colours.ts';

const LONGEST_SHOWN = 2000;
const CONTROL_PICTURES = 0x2400;

/** A script's text, made safe to read: colours go, other control characters show, and a huge line is cut. */
export function visible(text: string, longest = LONGEST_SHOWN): string {
  const cut = text.length > longest ? `${text.slice(0, longest)}…` : text;
  return withoutColours(cut).replace(/(?!\t)[\p{Cc}\p{Bidi_Control}]/gu, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(CONTROL_PICTURES + code) : `\\u${code.toString(16).padStart(4, '0')}`;
  });
}

export function linesOf(output: string): string[] {
  return output === '' ? [] : output.replace(/\n$/, '').split('\n');
}

/** How many items two lists share from the start. */
export function sharedLength<T>(a: T[], b: T[], same: (x: T, y: T) => boolean = Object.is): number {
  let length = 0;
  while (length < a.length && length < b.length && same(a[length], b[length])) length++;
  return length;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

export function milliseconds(time: number): string {
  return `${time.toLocaleString('en', { maximumFractionDigits: time < 1 ? 2 : 1 })} ms`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
