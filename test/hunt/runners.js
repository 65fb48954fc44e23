// `hunt` under the real runners, which `./dev runners` installs. With FIXED set, each test waits for what it needs.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { hunt, racingLines, runHunt } from './support.js';

const cwd = join(import.meta.dirname, 'programs/runners');

const cases = [
  {
    command: 'npx vitest run vitest/store.test.ts',
    title: /Store > writes its entries to disk$/,
    message: /ENOENT|to contain 'Ada'/,
    racing: /^vitest\/store.test.ts:34,vitest\/store.ts:19$/,
  },
  {
    command: 'npx jest jest/search_box.test.js',
    title: /^shows what was found$/,
    message: /Expected: "apple"/,
    racing: /^jest\/search_box.test.js:(6|20),jest\/search_box(.js:7|.test.js:10)$/,
  },
  {
    command: 'npm run test:mocha',
    title: /^outbox sends messages in order$/,
    message: /deep-equal/,
    racing: /,mocha\/outbox.test.js:(9|15)$/,
  },
  {
    command: 'npx ava ava/login.test.mjs',
    title: /^knows a user who has signed up$/,
    message: /Value is not `true`/,
    racing: /^ava\/login.test.mjs:15,ava\/login.test.mjs:6$/,
  },
  {
    command: 'node --test node/visits.test.js',
    title: /^counts a visit$/,
    message: /'0' == '1'/,
    racing: /^node\/visits.test.js:18,node\/server.js:8$/,
  },
];

for (const { command, title, message, racing } of cases) {
  const words = command.split(' ');

  test(`${command}: the flaky test is found, and its token replays`, async () => {
    const { findings, exitCode } = await hunt([], words, { cwd });
    assert.equal(exitCode, 1);
    assert.equal(findings.length, 1);
    const [finding] = findings;
    assert.match(finding.test, title);
    assert.match(finding.message, message);
    assert.match(racingLines(finding).join(), racing);
    assert.ok(finding.replays >= 9, `only ${finding.replays} replays failed`);
    const replay = await runHunt(['--schedule', finding.schedule], words, { cwd });
    assert.equal(replay.exitCode, 1);
  });

  test(`${command}: the fixed test passes at every place`, async () => {
    const { findings, places, tried, exitCode } = await hunt([], words, { cwd, env: { FIXED: '1' } });
    assert.deepEqual({ findings, tried, exitCode }, { findings: [], tried: places, exitCode: 0 });
  });
}
