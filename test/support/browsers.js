import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { chromiumPath, firefoxPath, launchChromium, launchFirefox } from '../../tools/browser.ts';
import { sanitized } from './phaseloop.js';

const browsers = [
  { name: 'Chromium', path: chromiumPath, launch: launchChromium },
  { name: 'Firefox', path: firefoxPath, launch: launchFirefox },
].filter(({ name }) => name === (process.env.PHASELOOP_BROWSER ?? name));

after(() => Promise.all(browsers.map(async ({ running }) => (await running)?.close())));

async function openIn(context, url, faults) {
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('request', (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol.startsWith('http') && origin !== new URL(url).origin) faults.push(request.url());
  });
  await page.goto(url);
  return page;
}

/**
 * Declares a test for each browser, which is started once for the file. `body` gets `{ t, browser, open }`.
 * `open(url, options)` gives a Playwright page in a fresh profile, or with `{ beside: page }` in another tab of that
 * page's. The test fails if a page throws or asks for anything from elsewhere.
 */
export function testInBrowsers(title, body) {
  for (const browser of browsers) {
    // CI installs both browsers. A sanitized program adds nothing to a test of the page.
    const skip = (sanitized && 'tests the page') || (!browser.path && !process.env.CI && `needs ${browser.name}`);
    test(`${title}, in ${browser.name}`, { skip }, async (t) => {
      const faults = [];
      const open = async (url, { beside, ...options } = {}) => {
        if (beside) return openIn(beside.context(), url, faults);
        browser.running ??= browser.launch();
        const usual = { viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' };
        const context = await (await browser.running).newContext({ ...usual, ...options });
        t.after(() => context.close());
        return openIn(context, url, faults);
      };
      await body({ t, browser: browser.name, open });
      assert.deepEqual(faults, []);
    });
  }
}

/** Puts `text` in place of all that is in the playground's editor. */
export async function retype(page, text) {
  const editor = page.getByRole('textbox', { name: 'Source code' });
  await editor.focus();
  await page.keyboard.press('ControlOrMeta+a');
  // Over BiDi, `insertText` edits the DOM behind the editor's back.
  await editor.evaluate((element, pasted) => {
    const clipboardData = { getData: () => pasted };
    element.dispatchEvent(Object.assign(new Event('paste', { bubbles: true, cancelable: true }), { clipboardData }));
  }, text);
}
