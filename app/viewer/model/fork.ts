import type { Step, Trace } from '../trace_format.ts';
import { sharedLength } from './text.ts';
import type { Position } from './timeline.ts';

function isSameCallback(a: Step, b: Step): boolean {
  return a.name === b.name && a.queuedAt?.line === b.queuedAt?.line && a.stdout === b.stdout;
}

/** The first of the user's callbacks in `trace` that is not the one which `other` runs at that point. */
export function forkBetween(trace: Trace, other: Trace): Position {
  const [ours, theirs] = [trace, other].map(({ steps }) => steps.filter((step) => step.inside === undefined));
  const first = ours[sharedLength(ours, theirs, isSameCallback)];
  return { step: first ? trace.steps.indexOf(first) : trace.steps.length, part: 0 };
}
