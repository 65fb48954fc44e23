import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { retype, testInBrowsers } from '../support/browsers.js';
import { temporaryFolder } from '../support/files.js';
import { phaseloop } from '../support/phaseloop.js';
import { assertAccessible, headline, liveLine, menu, press, serve, settled, texts } from './browser.js';

async function statusOf(url, options) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), 'response');
  return response.resume().statusCode;
}

async function outputOf(url, file, source) {
  const body = JSON.stringify({ file, source, host: 'node' });
  const response = await fetch(url.replace('/?', '/trace?'), { method: 'POST', body });
  const { steps } = await response.json();
  return steps.map(({ stdout }) => stdout).join('');
}

describe('play', () => {
  test('answers only its own page', async (t) => {
    const url = await serve(t);
    const { origin, port, hostname } = new URL(url);
    assert.equal(hostname, '127.0.0.1');
    assert.equal(await statusOf(url, { headers: { origin } }), 200);
    assert.equal(await statusOf(origin), 403);
    assert.equal(await statusOf(`${origin}/trace?token=${'0'.repeat(32)}`, { method: 'POST' }), 403);
    assert.equal(await statusOf(url, { headers: { host: `elsewhere.test:${port}` } }), 403);
    assert.equal(await statusOf(url, { headers: { origin: 'http://elsewhere.test' } }), 403);
    assert.equal(await statusOf(url.replace('/?', '/trace?'), { method: 'POST' }), 400);

    const second = await phaseloop(['play', '--no-open', '--port', port]);
    assert.match(second.stderr, /choose another --port/);
    assert.equal(second.exitCode, 2);
  });

  test("gives a script its file's folder, and nothing else", async (t) => {
    const cwd = temporaryFolder({
      'own/a.js': '',
      'own/near.js': 'module.exports = 1',
      'far.js': 'module.exports = 2',
    });
    const url = await serve(t, ['own/a.js'], { cwd, env: { ...process.env, MARKER: 'set' } });
    const source = `const fs = require('fs');
      const attempt = (action) => { try { console.log(action()); } catch { console.log('refused'); } };
      attempt(() => require(${JSON.stringify(join(cwd, 'own/near.js'))}));
      attempt(() => require(${JSON.stringify(join(cwd, 'far.js'))}));
      attempt(() => fs.readFileSync('../far.js', 'utf8'));
      attempt(() => require('child_process').execSync('echo child'));
      attempt(() => JSON.stringify(process.env));
      fs.writeFileSync('new.txt', '');`;
    assert.equal(await outputOf(url, join(cwd, 'own/a.js'), source), '1\nrefused\nrefused\nrefused\n{}\n');
    assert.equal(existsSync(join(cwd, 'own/new.txt')), false);
    assert.equal(await outputOf(url, join(cwd, 'far.js'), source), 'refused\nrefused\nrefused\nrefused\n{}\n');
  });

  testInBrowsers('runs each edit, marks errors, outlives an endless script and keeps the text', async ({ t, open }) => {
    const cwd = temporaryFolder({ 'a.js': "console.log('saved');\n" });
    const page = await open(await serve(t, ['a.js'], { cwd }));
    await liveLine(page, 'saved').waitFor();

    await retype(page, 'let a;\nlet 1;\nlet b;');
    assert.equal(await page.locator('.marked.error').textContent(), 'let 1;');
    assert.match(await page.locator('.marked.error').getAttribute('title'), /^SyntaxError/);

    await retype(page, 'for (let n = 1; n; n = n % 7 + 1);');
    await retype(page, 'console.log(typeof setImmediate);');
    await liveLine(page, 'function').waitFor();
    await menu(page, 'Host').selectOption('firefox');
    await liveLine(page, 'undefined').waitFor();
    await assertAccessible(page);

    await menu(page, 'Script').selectOption({ label: 'Timeout or immediate?' });
    await page.getByRole('button', { name: 'Order 2' }).waitFor();
    await menu(page, 'Script').selectOption({ label: 'a.js' });
    await page.waitForFunction(() => history.state.open.endsWith('a.js') && location.hash.includes('firefox'));
    await page.reload();
    await liveLine(page, 'undefined').waitFor();
    assert.deepEqual(await texts(page, '.cm-line'), ['console.log(typeof setImmediate);']);
  });

  testInBrowsers('can be used by keyboard alone, and never drops the focus', async ({ t, open }) => {
    const page = await open(await serve(t));
    const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    const choose = async (name, key = 'Tab') => {
      for (let stops = 0; (await focused()) !== name; stops++) {
        assert.ok(stops < 40, `${key} reaches ${name}`);
        await press(page, key);
      }
      await press(page, 'Enter');
    };
    await settled(page);
    assert.equal(await page.locator('.line[tabindex="0"]').count(), 2);
    await choose('start');
    await choose('tick', 'ArrowDown');
    assert.equal(await headline(page), 'Prints tick');
    await choose('timeout');
    await page.locator('.live:has(h3:text("Order 2")) .line.now:focus').waitFor();
    assert.equal(await headline(page), 'Prints timeout');

    await choose('Lessons', 'Shift+Tab');
    await page.locator('.choice').first().waitFor();
    assert.equal(await focused(), 'Lessons');
    await choose('start');
    await choose('end', 'Shift+Tab');
    await choose('soon');
    await choose('later', 'Shift+Tab');
    for (const name of ['Check', 'Next lesson']) await choose(name);
    await page.getByText('1 of 16 passed').waitFor();
    assert.equal(await focused(), 'Promise jobs');
  });
});
