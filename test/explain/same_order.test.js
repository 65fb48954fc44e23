// Tracing never changes a run: for every case, the steps print what `run --clock virtual` prints.

import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { describe, test } from 'node:test';
import { casesOn } from '../conformance/cases.js';
import { phaseloop, phaseloopJson, sanitized } from '../support/phaseloop.js';

const joined = (steps, stream) => steps.map((step) => step[stream] ?? '').join('');
const withoutProcessId = (text) => text.replace(/\(node:\d+\)/g, '(node)');

/** Replays the trace's changes to the queues: a step must find its work there, and no work leaves twice. */
function checkQueues({ steps, after, work }) {
  const waiting = new Set();
  const apply = (events = []) => {
    for (const event of events) {
      if (event.type === 'queue') waiting.add(event.work);
      if (event.type === 'drop') assert.ok(waiting.delete(event.work), `${work[event.work].name} was not waiting`);
    }
  };
  for (const step of steps) {
    apply(step.before);
    if (step.kind === 'microtask' && !step.name.endsWith('continued')) assert.notEqual(step.work, undefined);
    if (step.work !== undefined) assert.ok(waiting.delete(step.work), `${step.name} was not waiting`);
    apply(step.during);
  }
  apply(after);
}

const traced = casesOn(4)
  .filter(({ name, host }) => !name.startsWith('lib-') && host !== 'browser')
  .filter((_, index) => !sanitized || index % 5 === 0);

describe('a trace has the output of the run', { concurrency: availableParallelism() }, () => {
  for (const { title, host, effects, path } of traced) {
    test(title, async () => {
      const flags = ['--host', host, ...effects, path];
      const run = await phaseloop(['run', '--clock', 'virtual', ...flags]);
      const trace = await phaseloopJson(['explain', '--max-steps', '1000000', ...flags]);
      assert.equal(joined(trace.steps, 'stdout'), run.stdout);
      // With a notice of missing names, the run with probes would have gone differently.
      assert.deepEqual(trace.notices, []);
      assert.equal(withoutProcessId(joined(trace.steps, 'stderr')), withoutProcessId(run.stderr));
      assert.equal(trace.exitCode, run.exitCode);
      checkQueues(trace);
    });
  }
});
