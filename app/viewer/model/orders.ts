import type { Trace, TracedRaces } from '../trace_format.ts';

/** One run in the shape of a search that has yet to try another, so that every view has one kind of content. */
export function asRaces(trace: Trace): TracedRaces {
  const { host, hostLabel, exitCode, schedule, steps } = trace;
  const stdout = steps.map((step) => step.stdout).join('');
  const stderr = steps.map((step) => step.stderr ?? '').join('');
  const orders = [{ stdout, stderr, exitCode, schedule, trace }];
  return { host, hostLabel, complete: false, stoppedBy: null, jitter: 0, runs: 0, orders };
}
