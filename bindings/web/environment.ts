// What a page can learn about its browser, or keep in it.
import { noteGap, write } from 'native:host';
import { userAgent } from 'native:releases';
import { tagClasses } from '../common/properties.ts';

export const navigator = {
  userAgent,
  language: 'en-US',
  languages: ['en-US'],
  onLine: true,
  platform: 'Linux x86_64',
  maxTouchPoints: 0,
  hardwareConcurrency: 4,
};

export { origin } from './origin.ts';
export const isSecureContext = true;
export const crossOriginIsolated = false;
export const devicePixelRatio = 1;
export const screen = { width: 1920, height: 1080, availWidth: 1920, availHeight: 1080, colorDepth: 24 };
/** Nothing scrolls sideways. */
export const scrollX = 0;

/** Not secure: it draws on Math.random, so that a run can be repeated. */
export const crypto = {
  getRandomValues<T extends ArrayBufferView>(view: T): T {
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    bytes.set(bytes.map(() => Math.random() * 256));
    return view;
  },
  randomUUID(): string {
    const digit = (mark: string) => (mark === 'y' ? 8 + Math.random() * 4 : Math.random() * 16);
    return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (mark) => Math.floor(digit(mark)).toString(16));
  },
};

/** No page here demands trusted types, so a policy's results stay strings. */
export const trustedTypes = {
  emptyHTML: '',
  emptyScript: '',
  createPolicy: (name: string, rules: object) => ({ name, ...rules }),
};

/** A dialog prints its message, and is answered at once with its OK button. */
export function alert(message: unknown = ''): void {
  write(1, `${message}\n`);
}

export function confirm(message?: unknown): boolean {
  noteGap('stand-in', "the user's answer to confirm");
  alert(message);
  return true;
}

export function prompt(message?: unknown, suggestion: unknown = ''): string {
  noteGap('stand-in', "the user's answer to prompt");
  alert(message);
  return `${suggestion}`;
}

/** Items are its own properties, as they seem to be on the real one. It starts empty in every run. */
export class Storage {
  get length(): number {
    return Object.keys(this).length;
  }
  key(index: number): string | null {
    return Object.keys(this)[index] ?? null;
  }
  getItem(key: string): string | null {
    return Object.hasOwn(this, key) ? `${Reflect.get(this, key)}` : null;
  }
  setItem(key: string, value: unknown): void {
    Object.defineProperty(this, key, { value: `${value}`, enumerable: true, writable: true, configurable: true });
  }
  removeItem(key: string): void {
    Reflect.deleteProperty(this, key);
  }
  clear(): void {
    for (const key of Object.keys(this)) Reflect.deleteProperty(this, key);
  }
}

tagClasses(Storage);
export const localStorage = new Storage();
export const sessionStorage = new Storage();
