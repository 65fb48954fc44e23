// The report of an error that ends a program: where, the source line, the error, and a hint if there is one.
import { sourceLine } from 'native:compiler';
import { errorReported, hasProbes, unplacedErrorReported } from 'native:probes';
import { inspect } from '../common/inspect.ts';
import { hintFor } from './hints.ts';
import { completeStack, type Frame, parseFrames } from './stack.ts';

/** A minified file is one long line. */
const WIDEST_EXCERPT = 160;

function frameToBlame(stack: string): Frame | undefined {
  const frames = parseFrames(stack).filter(({ file, line }) => sourceLine(file, line));
  return frames.find(({ file }) => !file.includes('/node_modules/')) ?? frames[0];
}

function excerpt(frame: Frame): string {
  const letters = [...(sourceLine(frame.file, frame.line)?.written ?? '')];
  const start = frame.column > WIDEST_EXCERPT ? frame.column - WIDEST_EXCERPT / 2 : 0;
  const shown = letters.slice(start, start + WIDEST_EXCERPT).map((letter) => letter.replace(/[^\P{Cc}\t]/u, '\ufffd'));
  const indent = shown.slice(0, frame.column - 1 - start).map((letter) => (letter === '\t' ? letter : ' '));
  return `${frame.file}:${frame.line}\n${shown.join('')}\n${indent.join('')}^`;
}

/** Ends with a line break. */
export function describeUncaught(thrown: unknown): string {
  if (!(thrown instanceof Error)) {
    const report = `Uncaught ${typeof thrown === 'string' ? thrown : inspect(thrown)}`;
    if (hasProbes()) unplacedErrorReported(report, thrown);
    return `${report}\n`;
  }
  completeStack(thrown);
  const hint = hintFor(thrown);
  const frame = frameToBlame(String(thrown.stack));
  if (frame && hasProbes()) errorReported(`${thrown.name}: ${thrown.message}`, frame.file, frame.line);
  const parts = [frame && excerpt(frame), inspect(thrown), hint && `Hint: ${hint}`];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
