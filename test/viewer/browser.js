import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { startPlay } from '../../tools/browser.ts';
import { retype } from '../support/browsers.js';
import { temporaryFolder } from '../support/files.js';
import { binary, phaseloop, root } from '../support/phaseloop.js';

/** Runs a command with `--html` in a folder of `files`, and gives the address of the page that it wrote. */
export async function writePage(args, files) {
  const cwd = temporaryFolder(files);
  const { exitCode, stderr } = await phaseloop([...args, '--html', 'page.html'], { cwd });
  assert.equal(exitCode, 0, stderr);
  return pathToFileURL(join(cwd, 'page.html')).href;
}

/** Starts `phaseloop play` for the length of a test, and gives its address. */
export async function serve(t, args, options) {
  const { url, server } = await startPlay(binary, args, options);
  t.after(() => server.kill());
  return url;
}

/** One of the docs' examples, as `files`. */
export const example = (name) => ({ [name]: readFileSync(join(root, 'docs/examples', name), 'utf8') });

export const click = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const output = (page) => texts(page, '.live .line');
export const printed = (page) => texts(page, '.line.printed, .line.now');

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const headline = (page) => page.locator('.headline').textContent();
export const marked = (page, kind) => page.locator(`.marked.${kind}`).textContent();
export const liveLine = (page, text) => page.locator('.live .line').getByText(text, { exact: true });
export const menu = (page, name) => page.getByRole('combobox', { name, exact: true });

/** Waits until the playground has nothing left to ask. */
export const settled = (page) => page.locator('.screen[aria-busy="false"]').waitFor();

export async function paste(page, text) {
  await retype(page, text);
  await settled(page);
}

/** Whether the middle of each of its edges can be seen without scrolling. */
export const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [
      [left + 3, y],
      [right - 3, y],
      [x, top + 3],
      [x, bottom - 3],
    ];
    return points.every((point) => element.contains(document.elementFromPoint(...point)));
  });

/** The markup is the same in both browsers, and axe is slow, so only Chromium is asked. */
export async function assertAccessible(page) {
  if (page.context().browser().browserType().name() !== 'chromium') return;
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ nodes }) => nodes.map(({ html, failureSummary }) => `${html} ${failureSummary}`)),
    [],
  );
}
