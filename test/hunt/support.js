import { phaseloop } from '../support/phaseloop.js';

// Without this, a `node --test` inside a test reports to the outer runner.
const ownRunner = { NODE_TEST_CONTEXT: undefined };

/** Runs `hunt`. Unless a test bounds it, it gets all the time that a busy machine needs. */
export function runHunt(flags, command, { env, ...options } = {}) {
  const time = flags.includes('--timeout') || flags.includes('--schedule') ? [] : ['--timeout', '850'];
  const args = ['hunt', ...time, ...flags, '--', ...command];
  return phaseloop(args, { timeout: 900_000, ...options, env: { ...ownRunner, ...env } });
}

/** The JSON document, with `exitCode` and `stderr` added. */
export async function hunt(flags, command, options) {
  const { stdout, stderr, exitCode } = await runHunt(['--json', ...flags], command, options);
  if (stdout === '') throw new Error(`hunt printed nothing, and exited with ${exitCode}\n${stderr}`);
  return { ...JSON.parse(stdout), exitCode, stderr };
}

export const racingLines = (finding) => finding.racing.map(({ file, line }) => `${file}:${line}`);
