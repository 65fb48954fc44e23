// Small programs over popular packages, each beside what Node 24 printed for it (test/oracle/record --only node).

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, parse } from 'node:path';
import { describe, test } from 'node:test';
import { phaseloop } from '../support/phaseloop.js';

const folder = join(import.meta.dirname, 'programs');

describe('packages run in the order that Node 24 prints most often', { concurrency: availableParallelism() }, () => {
  for (const file of readdirSync(folder).filter((name) => !name.endsWith('.json'))) {
    const { name } = parse(file);
    test(name, async () => {
      const [usual] = JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')).node;
      const { stdout, stderr, exitCode } = await phaseloop(['run', '--clock', 'virtual', join(folder, file)]);
      assert.deepEqual({ stdout, stderr, exitCode }, { stdout: usual.stdout, stderr: '', exitCode: usual.exitCode });
    });
  }
});
