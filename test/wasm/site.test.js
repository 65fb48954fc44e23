import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe } from 'node:test';
import { serveFiles } from '../../tools/wasm/file_server.ts';
import { retype, testInBrowsers } from '../support/browsers.js';
import { root } from '../support/phaseloop.js';
import { click, headline, liveLine, marked, output, paste, settled, texts } from '../viewer/browser.js';
import { timeoutOrImmediate } from '../viewer/scripts.js';

async function serveSite(t) {
  const site = await serveFiles(join(root, 'build-wasm/site'));
  t.after(site.stop);
  return site;
}

/** The engine is compiled when a page opens, and a search has no limit of its own that is shorter than this. */
async function patient(opening) {
  const page = await opening;
  page.setDefaultTimeout(90_000);
  return page;
}

describe('the static site', () => {
  testInBrowsers('shows the orders of a script, and shares a moment of one', async ({ t, open }) => {
    const { url } = await serveSite(t);
    const page = await patient(open(`${url}index.html#host=node10&code=${encodeURIComponent("console.log('é 😀')")}`));
    await liveLine(page, 'é 😀').waitFor();
    await page.getByRole('heading', { name: 'Node 10 loop' }).waitFor();

    await paste(page, timeoutOrImmediate);
    const first = await output(page);
    await click(page, 'Order 2');
    for (let step = 0; step < 3; step++) await click(page, 'Step forward');
    const seen = (tab) => Promise.all([headline(tab), output(tab), texts(tab, '.cm-line')]);
    const shared = await seen(page);
    assert.deepEqual([first.toSorted(), shared[1]], [['immediate', 'timeout'], first.toReversed()]);

    await click(page, 'Share');
    const other = await patient(open(await page.locator('.share-link').textContent()));
    await other.getByRole('button', { name: 'Order 2', pressed: true }).waitFor();
    assert.deepEqual(await seen(other), shared);
  });

  testInBrowsers('survives what never ends, and keeps a script away from the page', async ({ t, open }) => {
    const page = await patient(open((await serveSite(t)).url));
    await settled(page);
    // The engine cannot stop this one itself.
    await retype(page, "/(a+)+b/.test('a'.repeat(60));");
    await page.locator('.screen[aria-busy="true"]').waitFor();
    await paste(page, "console.log('next');");
    assert.deepEqual(await output(page), ['next']);

    await retype(page, "console.log('before');\nwhile (true) {}");
    await page.locator('.marked.error').waitFor();
    assert.equal(await marked(page, 'error'), 'while (true) {}');

    await paste(page, 'const dive = () => dive() + 1;\ntry { dive(); } catch (error) { console.log(error.name); }');
    assert.deepEqual(await output(page), ['RangeError']);
    assert.match(await page.locator('main').textContent(), /recursion this deep in a web page/);

    await paste(
      page,
      `console.log(typeof importScripts, typeof postMessage, typeof location, require('fs').readdirSync('/').join());
console.log(require('crypto').createHash('sha1').update('abc').digest('base64'));`,
    );
    assert.deepEqual(await output(page), [
      'undefined undefined undefined playground,tmp',
      'qZk+NkcGgWq6PiVxeFDCbJzQ2J0=',
    ]);
  });

  testInBrowsers('lets a script write files, and finds a flaky test', async ({ t, open }) => {
    const page = await patient(open((await serveSite(t)).url));
    await paste(
      page,
      `const fs = require('fs');
for (const path of ['a.txt', fs.mkdtempSync(require('os').tmpdir() + '/a') + '/b.txt']) {
  fs.writeFileSync(path, 'kept');
  console.log(fs.readFileSync(path, 'utf8'));
}`,
    );
    assert.deepEqual(await output(page), ['kept', 'kept']);
    await click(page, 'A flaky test');
    assert.equal(await page.locator('.failure .badge').first().textContent(), 'flaky');
  });

  testInBrowsers('gives a lesson after the server has gone', async ({ t, open }) => {
    const { url, stop } = await serveSite(t);
    const page = await patient(open(url));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    stop();
    const offline = await patient(open(`${url}#lesson=01-run-to-completion`, { beside: page }));
    for (const name of ['start', 'end', 'soon', 'later', 'Check']) await click(offline, name);
    await offline.getByText('1 of 16 passed').waitFor();
  });
});
