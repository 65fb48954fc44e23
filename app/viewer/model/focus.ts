// What the source and the call stack show at a moment.

import type { Frame, Place, Trace, TraceError } from '../trace_format.ts';
import type { Moment } from './timeline.ts';

export interface LineMark extends Place {
  kind: 'running' | 'queued' | 'error';
  label: string;
}

/** Innermost frame first; empty between callbacks. */
export function stackAt(trace: Trace, { what, running }: Moment): Frame[] {
  if ('stack' in what && what.stack !== undefined && trace.stacks[what.stack].length > 0) {
    return trace.stacks[what.stack];
  }
  // An engine queues a job unseen, so the line that was running then is not known.
  if (what.type === 'queue' && what.queue === 'microtasks') return [];
  return running?.startsAt ? [{ name: '', ...running.startsAt }] : [];
}

function marksOfStep(trace: Trace, moment: Moment): LineMark[] {
  const { what, running } = moment;
  const marks: LineMark[] = [];
  const [top] = stackAt(trace, moment);
  if (top) marks.push({ file: top.file, line: top.line, kind: 'running', label: 'running' });
  const queuedAt = 'work' in what && !top ? trace.work[what.work].queuedAt : running?.queuedAt;
  if (queuedAt) marks.push({ ...queuedAt, kind: 'queued', label: 'queued here' });
  return marks;
}

/** The most important mark comes first, and decides which file is shown. Errors are marked throughout the run. */
export function marksAt(trace: Trace, moment: Moment): LineMark[] {
  const isCurrent = ({ step }: TraceError) => step === moment.step || moment.what.type === 'end';
  const errors = (current: boolean): LineMark[] =>
    (trace.errors ?? [])
      .filter((error) => isCurrent(error) === current)
      .map(({ at, message }) => ({ ...at, kind: 'error', label: message }));
  return [...errors(true), ...marksOfStep(trace, moment), ...errors(false)];
}
