import assert from 'node:assert/strict';
import { runScript } from '../support/phaseloop.js';

/** `busy(ms)` for scripts under test. */
export const busy = 'const busy = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };';

const oneLine = (stdout) => stdout.trimEnd().split('\n').join(' | ');

/** Runs a script once on the virtual clock. `output` has its lines joined by bars. */
export async function runPage(source, { host = 'chromium', args = [], ...options } = {}) {
  const result = await runScript(source, { args: ['--host', host, '--clock', 'virtual', ...args], ...options });
  return { ...result, output: oneLine(result.stdout) };
}

/** The output of a run that must end well and say nothing on standard error. */
export async function outputOf(source, options) {
  const { output, stderr, exitCode } = await runPage(source, options);
  assert.deepEqual({ stderr, exitCode }, { stderr: '', exitCode: 0 });
  return output;
}

/** The result of `races --json`, with the `outputs` of its orders. */
export async function racesOf(source, { host = 'browser', args = [], ...options } = {}) {
  const { stdout } = await runScript(source, {
    command: 'races',
    args: ['--json', '--host', host, ...args],
    ...options,
  });
  const result = JSON.parse(stdout);
  return { ...result, outputs: result.orders.map((order) => oneLine(order.stdout)) };
}
