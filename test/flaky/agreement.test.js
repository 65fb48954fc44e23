// Holds the built-in runners to what the real ones made of the same files. `./dev runners record` records that.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { phaseloop, root } from '../support/phaseloop.js';

const cwd = join(root, 'test/flaky/programs');
const statuses = { '✔': 'passed', '✖': 'failed', '-': 'skipped', '?': 'unsupported' };

/** A later line overturns an earlier one. */
function verdictsIn(output) {
  const lines = [...output.matchAll(/^([✔✖?-]) (?:.* > )?(.*)/gm)];
  return Object.fromEntries(lines.map(([, mark, title]) => [title, statuses[mark]]));
}

describe('the built-in runners agree with the real ones', { concurrency: 2 }, () => {
  for (const file of globSync('*/*.spec.?js', { cwd })) {
    test(file, async () => {
      const real = JSON.parse(readFileSync(join(cwd, file.replace(/spec\.\w+$/, 'json')), 'utf8'));
      const { stdout, exitCode } = await phaseloop(['run', '--clock', 'virtual', file], { cwd });
      // We also list the failures of hooks and suites, and the tests that a real runner passes over in silence.
      const verdicts = Object.entries(verdictsIn(stdout));
      const tests = verdicts.filter(([title, status]) => title in real.tests || !/failed|skipped/.test(status));
      assert.deepEqual(
        { exitCode, tests: Object.fromEntries(tests), notes: stdout.match(/(?<=^@).*/gm) ?? [] },
        { exitCode: real.fails ? 1 : 0, tests: real.tests, notes: real.notes },
      );
    });
  }
});
