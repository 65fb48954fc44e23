// Prints no durations, so that equal runs give equal output.

import { recordTest } from 'native:flaky';
import { write } from 'native:host';

const counts = { passed: 0, failed: 0, skipped: 0 };

function describeError(error: unknown): string {
  const { name, message } = (error ?? {}) as Partial<Error>;
  if (typeof message === 'string') return `${name ?? 'Error'}: ${message}`.trimEnd();
  return `Thrown: ${require('../common/console.ts').formatLog(error)}`;
}

const indent = (text: string): string => text.replace(/^(?=.)/gm, '    ');

export function reportPass(name: string): void {
  counts.passed++;
  recordTest(name, 'passed', '', '');
  write(1, `✔ ${name}\n`);
}

export function reportSkip(name: string): void {
  counts.skipped++;
  recordTest(name, 'skipped', '', '');
  write(1, `- ${name}\n`);
}

export function reportFailure(name: string, error: unknown): void {
  counts.failed++;
  const message = describeError(error);
  const frames = String((error as Partial<Error>)?.stack ?? '').match(/^ +at .*$/gm) ?? [];
  const own = frames.filter((frame) => /:\d+:\d+/.test(frame) && !frame.includes('/node_modules/'));
  recordTest(name, 'failed', message, own.join('\n'));
  write(1, `✖ ${name}\n${indent(message)}\n`);
  // Standard error, since a path must not make two machines' outputs differ.
  if (own.length > 0) write(2, `${indent(own[0].trim())}\n`);
}

/** Prints the totals, and says whether anything failed. */
export function reportTotals(): boolean {
  const skipped = counts.skipped > 0 ? `, ${counts.skipped} skipped` : '';
  write(1, `\n${counts.passed} passed, ${counts.failed} failed${skipped}\n`);
  return counts.failed > 0;
}
