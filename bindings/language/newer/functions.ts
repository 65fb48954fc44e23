// For the WebAssembly build's older QuickJS. See wasm/port/newer_built_ins.cpp.
import { unsupported } from '../../common/unsupported.ts';

export function refuse(name: string): never {
  throw unsupported(name, { where: ' in its WebAssembly build', advice: 'The native program for Linux has it.' });
}

export function pause(): void {}

function attempt(this: PromiseConstructor, work: (...values: unknown[]) => unknown, ...values: unknown[]) {
  return new this((resolve) => resolve(work(...values)));
}

const controlLetters: Record<string, string> = { '\t': 't', '\n': 'n', '\v': 'v', '\f': 'f', '\r': 'r' };

function escapeLetter(letter: string): string {
  if ('^$\\.*+?()[]{}|/'.includes(letter)) return `\\${letter}`;
  if (letter in controlLetters) return `\\${controlLetters[letter]}`;
  const code = letter.charCodeAt(0);
  return code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
}

function escapeText(text: unknown): string {
  if (typeof text !== 'string') throw new TypeError('Input argument must be a string');
  return text.replace(/^[0-9a-zA-Z]|[\^$\\.*+?()[\]{}|/,\-=<>#&!%:;@~'`"\s\p{Surrogate}]/gu, escapeLetter);
}

export { attempt as try, escapeText as escape };
