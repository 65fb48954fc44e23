import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { testInBrowsers } from '../support/browsers.js';
import { assertAccessible, click, headline, marked, printed, texts, writePage } from './browser.js';

const race = `console.log('start');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
async function greet() {
  await null;
  console.log('await');
}
greet();
process.nextTick(() => console.log('tick'));
`;

const waiting = (page, queue) => texts(page, `[data-queue="${queue}"] .ticket small:first-of-type`);

describe('the viewer', () => {
  testInBrowsers('steps both ways, scrubs, plays, and keeps its place in the address', async ({ open }) => {
    const page = await open(await writePage(['explain', 'race.js'], { 'race.js': race }));
    assert.equal(await headline(page), 'The script starts.');
    assert.deepEqual(await printed(page), []);

    for (let i = 0; i < 4; i++) await page.keyboard.press('ArrowRight');
    assert.deepEqual(await printed(page), ['start']);
    assert.deepEqual(await waiting(page, 'timers'), ['line 2']);
    assert.deepEqual(await waiting(page, 'check'), ['line 3']);
    assert.deepEqual(await waiting(page, 'microtasks'), ['line 5']);
    assert.equal(await marked(page, 'queued'), '  await null;');
    await click(page, 'Step back');
    assert.deepEqual(await waiting(page, 'microtasks'), []);

    await click(page, 'await');
    assert.deepEqual(await printed(page), ['start', 'tick', 'await']);
    assert.equal(await marked(page, 'running'), "  console.log('await');");
    assert.equal(await marked(page, 'queued'), '  await null;');
    assert.deepEqual(await texts(page, '.call-stack li'), ['greetline 6']);
    await page.waitForURL(/#step=3&part=1$/);
    await page.reload();
    assert.deepEqual(await printed(page), ['start', 'tick', 'await']);

    await click(page, 'immediate');
    assert.equal(await page.locator('.arc.active').getAttribute('data-station'), 'check');
    await page.getByRole('slider').fill('1');
    assert.deepEqual(await printed(page), ['start']);

    await page.getByLabel('Speed').selectOption('16');
    await click(page, 'Play');
    await page.getByText('The process exits with code 0.').waitFor();
    assert.equal((await printed(page)).length, 5);
  });

  testInBrowsers('switches orders at their fork, and is accessible in both themes and on a phone', async ({ open }) => {
    const page = await open(await writePage(['races', 'race.js'], { 'race.js': race }));
    const typical = await texts(page, '.live .line');
    await click(page, 'Order 2');
    assert.deepEqual(await texts(page, '.live .line'), [...typical.slice(0, 3), typical[4], typical[3]]);
    assert.deepEqual(await texts(page, '.line.fork'), typical.slice(3));
    assert.deepEqual(await printed(page), typical.slice(0, 3));
    assert.match(await page.locator('.command').textContent(), /^phaseloop run --schedule \S+ race\.js$/);
    await assertAccessible(page);

    await click(page, 'Light or dark');
    await page.setViewportSize({ width: 360, height: 740 });
    await page.keyboard.press('1');
    assert.deepEqual(await texts(page, '.live .line'), typical);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    await assertAccessible(page);
  });

  testInBrowsers('shows hosts side by side, and equal ones in one column', async ({ open }) => {
    const source = `(async () => { await Promise.resolve(); console.log('await'); })();
      Promise.resolve().then(() => console.log('then'));`;
    const page = await open(await writePage(['compare', 'a.js'], { 'a.js': source }));
    assert.deepEqual(await texts(page, '.column .lines'), ['thenawait', 'awaitthen']);
    await click(page, 'Browser');
    await page.locator('.column').last().getByText('then').click();
    assert.deepEqual(await printed(page), ['await', 'then']);
    assert.equal(await page.locator('.arc.active').getAttribute('data-station'), 'microtasks');
  });

  testInBrowsers('lists the paints of a browser run', async ({ open }) => {
    const source = "requestAnimationFrame(() => { document.body.style.color = 'red'; });";
    const page = await open(await writePage(['explain', '--host', 'chromium', 'a.js'], { 'a.js': source }));
    await page.locator('.paint', { hasText: 'red' }).click();
    assert.equal(await headline(page), 'The browser paints.');
  });

  testInBrowsers('opens a long trace, which is packed', async ({ open }) => {
    const source = "let n = 0; (function turn() { if (++n < 5000) setImmediate(turn); else console.log('fin é'); })();";
    const page = await open(await writePage(['explain', 'a.js'], { 'a.js': source }));
    await click(page, 'fin é');
    assert.equal(await page.locator('.progress').textContent(), 'Step 5,000 of 5,000');
    assert.match(await page.locator('#document').textContent(), /^"[\w+/=]+"$/);
  });

  testInBrowsers('folds the steps inside a package', async ({ open }) => {
    const page = await open(
      await writePage(['explain', 'a.js'], {
        'a.js': "require('later')(() => console.log('done'));",
        'node_modules/later/index.js': `module.exports = function later(done, hops = 3) {
        setImmediate(() => (hops > 0 ? later(done, hops - 1) : done()));
      };`,
      }),
    );
    await click(page, 'Next callback');
    assert.match(await headline(page), /^3 steps inside later/);
    await click(page, 'Next callback');
    assert.equal(await page.locator('.progress').textContent(), 'Step 5 of 5');
    await page.getByLabel('Unfold').check();
    await click(page, 'Previous callback');
    assert.match(await headline(page), /^setImmediate/);
  });

  testInBrowsers("keeps a script's text as text", async ({ open }) => {
    const markup = '</script><!--<script>alert(1)</script><img src=x onerror=alert(1)> $& @DOCUMENT@';
    const name = '<img src=x>.js';
    const source = `const name = ${JSON.stringify(markup)};
      setTimeout({ [name]() { console.log(name); console.log('\\x1b[2J\\u202e'); } }[name]);`;
    const page = await open(await writePage(['explain', name], { [name]: source }));
    await page.locator('.line').first().click();
    assert.deepEqual(await texts(page, '.line'), [markup, '␛[2J\\u202e']);
    assert.equal(await page.locator('.subject code').textContent(), name);
    assert.equal(await page.locator('img').count(), 0);
  });
});
