import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { temporaryFolder } from '../support/files.js';
import { phaseloop } from '../support/phaseloop.js';

/** Runs a command with `--html` in a folder of `files`, and gives the address of the page that it wrote. */
export async function writePage(args, files) {
  const cwd = temporaryFolder(files);
  const { exitCode, stderr } = await phaseloop([...args, '--html', 'page.html'], { cwd });
  assert.equal(exitCode, 0, stderr);
  return pathToFileURL(join(cwd, 'page.html')).href;
}

export const click = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const printed = (page) => texts(page, '.line.printed, .line.now');

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ nodes }) => nodes.map(({ html, failureSummary }) => `${html} ${failureSummary}`)),
    [],
  );
}
