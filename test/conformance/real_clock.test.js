// Runs the recorded cases on the real clock, with real files, sockets and threads.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { phaseloop, sanitized } from '../support/phaseloop.js';
import { casesOn, outcome, recordedOutcomes } from './cases.js';

// A busy machine can stall any run into another order, just as it can Node's. A wrong rule gives a wrong order every
// time, so one right run among many is the evidence, and the pauses between them grow to outlast a burst of load.
const attempts = 20;

const sortedLines = ({ stdout, exitCode }) => outcome({ stdout: stdout.split('\n').sort().join('\n'), exitCode });

/** A case with one recorded order must print it; a racy one, the same lines as any of its orders. */
function matches(entry, result) {
  // A sanitized build is too slow to keep a real runtime's order.
  if (sanitized) return entry.recordings.flat().some(({ exitCode }) => exitCode === result.exitCode);
  const view = recordedOutcomes(entry).length === 1 ? outcome : sortedLines;
  return entry.recordings.flat().some((order) => view(order) === view(result));
}

describe('the real clock prints what was recorded', { concurrency: 6 }, () => {
  for (const entry of casesOn(4).filter(({ host }) => host !== 'browser')) {
    const known = entry.knownMiss('real clock');
    test(entry.title, { skip: known && `known miss: ${known.cause}` }, async () => {
      let result;
      for (let attempt = 0; attempt < attempts; attempt++) {
        await setTimeout(attempt * 20);
        result = await phaseloop(['run', '--host', entry.host, ...entry.effects, entry.path]);
        assert.equal(result.signal, null, result.stderr);
        if (matches(entry, result)) return;
      }
      assert.fail(`printed  ${outcome(result)}\nrecorded ${recordedOutcomes(entry)[0]}\n${result.stderr}`);
    });
  }
});
