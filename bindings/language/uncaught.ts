// The report of an error that ends a program: where, the source line, the error, and a hint if there is one.
import { sourceLine } from 'native:compiler';
import { inspect } from '../common/inspect.ts';
import { hintFor } from './hints.ts';
import { completeStack, parseFrames } from './stack.ts';

/** A minified file is one long line. */
const WIDEST_EXCERPT = 160;

function excerpt(stack: string): string | undefined {
  const frames = parseFrames(stack).filter(({ file, line }) => sourceLine(file, line));
  const frame = frames.find(({ file }) => !file.includes('/node_modules/')) ?? frames[0];
  const letters = frame && [...(sourceLine(frame.file, frame.line)?.written ?? '')];
  if (!letters) return undefined;
  const start = frame.column > WIDEST_EXCERPT ? frame.column - WIDEST_EXCERPT / 2 : 0;
  const shown = letters.slice(start, start + WIDEST_EXCERPT).map((letter) => letter.replace(/[^\P{Cc}\t]/u, '\ufffd'));
  const indent = shown.slice(0, frame.column - 1 - start).map((letter) => (letter === '\t' ? letter : ' '));
  return `${frame.file}:${frame.line}\n${shown.join('')}\n${indent.join('')}^`;
}

/** Ends with a line break. */
export function describeUncaught(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `Uncaught ${typeof thrown === 'string' ? thrown : inspect(thrown)}\n`;
  completeStack(thrown);
  const hint = hintFor(thrown);
  const parts = [excerpt(String(thrown.stack)), inspect(thrown), hint && `Hint: ${hint}`];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
