// What someone without the checkout would do.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support/files.js';
import { execute } from '../support/phaseloop.js';
import { timeoutOrImmediate } from '../viewer/scripts.js';

/** Of a command that must succeed. */
export async function output(command, args, options) {
  const { stdout, stderr, exitCode } = await execute(command, args, options);
  assert.equal(exitCode, 0, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

/** `words` start phaseloop. */
export async function assertAnalyses([command, ...words], { cwd = temporaryFolder() } = {}) {
  writeFileSync(join(cwd, 'race.js'), timeoutOrImmediate);
  const run = (...args) => output(command, [...words, ...args, 'race.js'], { cwd });
  const { orders } = JSON.parse(await run('races', '--json'));
  assert.deepEqual(orders.map(({ stdout }) => stdout).sort(), ['immediate\ntimeout\n', 'timeout\nimmediate\n']);
  assert.equal(JSON.parse(await run('compare', '--json')).same, false);
  await run('explain', '--html', 'page.html');
  assert.match(readFileSync(join(cwd, 'page.html'), 'utf8'), /setImmediate/);
}
