import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { launchChromium } from '../../tools/browser.ts';
import { temporaryFolder } from '../support/files.js';
import { phaseloop } from '../support/phaseloop.js';

let browser;
after(async () => (await browser)?.close());

/** Opens a page for the length of a test, which fails if the page throws or asks for anything from elsewhere. */
export async function openPage(t, url, options = {}) {
  browser ??= launchChromium();
  const page = await (await browser).newPage({
    viewport: { width: 1366, height: 768 },
    reducedMotion: 'reduce',
    ...options,
  });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('request', (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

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
