import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder, readJson } from '../project.ts';
import type { Counts } from './main.ts';

export function runUnitTests(): Counts {
  const report = join(buildFolder, 'test/unit_tests.json');
  rmSync(report, { force: true });
  const args = ['--gtest_brief=1', `--gtest_output=json:${report}`];
  const { status } = spawnSync(join(buildFolder, 'test/unit_tests'), args, { stdio: 'inherit', timeout: 600_000 });
  const { tests, failures } = existsSync(report)
    ? readJson<{ tests: number; failures: number }>(report)
    : { tests: 0, failures: 0 };
  // A crash, or a leak found at exit, fails the run without failing any one test.
  return { passed: tests - failures, failed: Math.max(failures, status === 0 ? 0 : 1), skipped: 0 };
}
