// Each program prints results, not races, so both clocks must print just what the Node that runs this test does.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { execute, phaseloop, sanitized } from '../support/phaseloop.js';

const folder = join(import.meta.dirname, 'programs');
const flags = ['--allow-effects', '--max-seconds', '170'];

describe('I/O gives the results that Node gives', { concurrency: 4 }, () => {
  for (const name of readdirSync(folder)) {
    test(name, async () => {
      const program = join(folder, name);
      const expected = await execute(process.execPath, [program]);
      assert.equal(expected.exitCode, 0, expected.stderr);
      // Under the sanitizers, this one's large body outlasts the five seconds for which a connection is kept alive.
      const clocks = sanitized && name === 'http_protocol.cjs' ? ['virtual'] : ['real', 'virtual'];
      for (const clock of clocks) {
        const { stdout, stderr, exitCode } = await phaseloop(['run', '--clock', clock, ...flags, program]);
        assert.deepEqual(
          { clock, stdout, exitCode },
          { clock, stdout: expected.stdout, exitCode: 0 },
          stderr || undefined,
        );
      }
    });
  }
});
