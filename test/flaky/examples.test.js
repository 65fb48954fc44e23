import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { phaseloop, phaseloopJson, root } from '../support/phaseloop.js';

const folder = join(root, 'test/flaky/examples');
const patient = ['--max-seconds', '170'];

describe('flaky tests', { concurrency: 2 }, () => {
  for (const name of readdirSync(folder).filter((file) => file.includes('.flaky.'))) {
    test(`${name} is found, and its token replays the failure`, async () => {
      const { tests } = await phaseloopJson(['races', ...patient, name], { cwd: folder });
      const flaky = tests.find(({ status }) => status === 'flaky');
      assert.ok(flaky, JSON.stringify(tests));
      assert.equal(flaky.racing.length, 2);
      const replay = await phaseloop(['run', '--max-seconds', '170', '--schedule', flaky.schedule, name], {
        cwd: folder,
      });
      assert.equal(replay.exitCode, 1);
      assert.ok(replay.stdout.includes(`✖ ${flaky.name}\n`), replay.stdout);
      assert.doesNotMatch(replay.stderr, /phaseloop:/);
    });

    test(`${name} passes --check once fixed`, async () => {
      const fixed = name.replace('.flaky.', '.fixed.');
      const { stdout, exitCode } = await phaseloop(['races', '--check', ...patient, fixed], { cwd: folder });
      assert.equal(exitCode, 0, stdout);
    });
  }
});
