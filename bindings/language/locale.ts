// Numbers, times and the order of words as V8 has them in US English, the one locale there is here. The rest of `Intl` is refused.
import { unsupported } from '../common/unsupported.ts';

type Locales = string | string[] | undefined;
type Options = Intl.NumberFormatOptions & Intl.DateTimeFormatOptions & Intl.CollatorOptions;

function requirePlain(method: string, locales: Locales, options: Options, known: string[]): void {
  const foreign = [locales ?? []].flat().find((locale) => !/^(en(-US)?|default)$/.test(locale));
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (foreign ?? unknown) throw unsupported(`${method} with '${foreign ?? unknown}'`);
}

export function numberToLocaleString(this: number, locales?: Locales, options: Options = {}): string {
  requirePlain('toLocaleString', locales, options, ['minimumFractionDigits', 'maximumFractionDigits']);
  const { minimumFractionDigits: fewest = 0, maximumFractionDigits: most = Math.max(3, fewest) } = options;
  const [whole, fraction = ''] = this.toFixed(most).replace('Infinity', '∞').split('.');
  const kept = fraction.replace(/0+$/, '').padEnd(fewest, '0');
  return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (kept && `.${kept}`);
}

const twoDigits = (value: number): string => String(value).padStart(2, '0');

// A time stamp in a log line is not worth stopping a script for, so locales and other options are ignored.
export function toLocaleTimeString(this: Date, _locales?: Locales, { hour12 = true }: Options = {}): string {
  const hours = this.getHours();
  if (Number.isNaN(hours)) return 'Invalid Date';
  const rest = `${twoDigits(this.getMinutes())}:${twoDigits(this.getSeconds())}`;
  return hour12 ? `${hours % 12 || 12}:${rest} ${hours < 12 ? 'AM' : 'PM'}` : `${twoDigits(hours)}:${rest}`;
}

export function toLocaleDateString(this: Date): string {
  return Number.isNaN(this.getTime())
    ? 'Invalid Date'
    : `${this.getMonth() + 1}/${this.getDate()}/${this.getFullYear()}`;
}

export function dateToLocaleString(this: Date, locales?: Locales, options?: Options): string {
  if (Number.isNaN(this.getTime())) return 'Invalid Date';
  return `${toLocaleDateString.call(this)}, ${toLocaleTimeString.call(this, locales, options)}`;
}

const PUNCTUATION = ' _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$';
const WIDEST_NUMBER = 40;

/** What is compared in turn: the bare letters, then their accents, then their case. Punctuation comes first. */
function sortKeys(text: string, numeric: boolean): string[] {
  const parts = text.normalize('NFD');
  const padded = numeric ? parts.replace(/\d+/g, (digits) => digits.padStart(WIDEST_NUMBER, '0')) : parts;
  const rank = (mark: string) => String.fromCharCode(PUNCTUATION.indexOf(mark) + 1);
  const bare = padded.replace(/\p{M}/gu, '');
  return [
    bare.toLowerCase().replace(/[ -/:-@[-`{-~]/g, rank),
    padded.replace(/\P{M}/gu, ' '),
    [...bare].map((letter) => Number(letter !== letter.toLowerCase())).join(''),
  ];
}

export function localeCompare(this: string, other: unknown, locales?: Locales, options: Options = {}): number {
  requirePlain('localeCompare', locales, options, ['numeric', 'sensitivity']);
  const levels = { base: [0], accent: [0, 1], case: [0, 2], variant: [0, 1, 2] }[options.sensitivity ?? 'variant'];
  const [ours, theirs] = [this, other].map((text) => sortKeys(String(text), options.numeric ?? false));
  const level = levels.find((index) => ours[index] !== theirs[index]);
  if (level === undefined) return 0;
  return ours[level] < theirs[level] ? -1 : 1;
}

/** Packages make their formatters as they load, so only using one is refused. */
export const intl = Object.fromEntries(
  'Collator DateTimeFormat DisplayNames ListFormat NumberFormat PluralRules RelativeTimeFormat Segmenter'
    .split(' ')
    .map((name) => [name, { [name]: class {} }[name]]),
);
