// What people paste into the playground, what it keeps, and its links.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { pathToFileURL } from 'node:url';
import { deflateSync } from 'node:zlib';
import { startPlay } from '../../tools/browser.ts';
import { testInBrowsers } from '../support/browsers.js';
import { temporaryFolder } from '../support/files.js';
import { binary } from '../support/phaseloop.js';
import {
  assertAccessible,
  click,
  example,
  headline,
  liveLine,
  marked,
  menu,
  output,
  paste,
  printed,
  serve,
  settled,
  texts,
} from './browser.js';
import { manyOrders, timeoutOrImmediate } from './scripts.js';

// People keep links. This one must open as it does now in every later release.
const releasedLink =
  'v=1&host=node10&z=eJyrVkrLzElVslIqzkgsSk3RyypW0lEqzi8tSgYLppaEZOam5peWaGhoKtjaKSTn5xXn56Tq5eSna6iXQKTUNXUUDDStY_KAqj1zc1NTMhNLUrGpz4RJqmuClAMtyswrKC0pVrKKjq0FAEFtLWk' +
  '&order=2&schedule=v1c2-node10-t1m1-0m5yno0&step=2&part=1&phases=1&ahead=0';

const source = async (page) => (await texts(page, '.cm-line')).join('\n');
const notices = async (page) => (await texts(page, '.notice')).join(' ');

/** Opens another address of the same page, which shows what was there until it has read the address. */
async function follow(page, address) {
  const before = await page.locator('body > div > *').first().elementHandle();
  await page.evaluate((href) => location.assign(href), address);
  await page.waitForFunction((element) => !element.isConnected, before);
}

describe('the playground', () => {
  testInBrowsers('says what it is, and runs its examples and what people paste', async ({ t, open }) => {
    const page = await open(await serve(t));
    await page.getByText('See every order your JavaScript can run in, and why.').waitFor();
    await menu(page, 'Host').selectOption('chromium');
    await settled(page);
    assert.match((await output(page)).join('\n'), /Choose Node 24 in the Host menu\./);
    await menu(page, 'Host').selectOption('node');

    await paste(
      page,
      "require('fs').readFile(__filename, () => console.log('read'));\nsetImmediate(() => console.log('immediate'));",
    );
    assert.deepEqual(await output(page), ['immediate', 'read']);
    assert.match(await page.locator('.summary').textContent(), /^One order/);
    await paste(page, 'Why?\n```ts\nconst n: number = 1;\nconsole.log(n);\n```\nIt prints:\n```\n1\n```');
    assert.deepEqual([await output(page), await marked(page, 'running')], [['1'], 'const n: number = 1;']);
    await paste(page, "<p>Hello</p>\n<script>console.log(document.querySelector('p').textContent)</script>");
    assert.deepEqual(await output(page), ['Hello']);

    const editorTop = async () => (await page.locator('.source').boundingBox()).y;
    await paste(page, timeoutOrImmediate);
    const topWithOrders = await editorTop();
    await paste(page, 'let a;\nlet 1;');
    assert.equal(await editorTop(), topWithOrders);
    assert.match(await page.locator('.failure').textContent(), /SyntaxError.* at playground\.js:2/);
    assert.doesNotMatch(await page.locator('main').textContent(), /One order|phaseloop-\w+\//);

    await paste(page, "require('child_process').execSync('ls');");
    assert.match(await page.locator('.failure').textContent(), /The playground starts none/);
    assert.doesNotMatch(await page.locator('main').textContent(), /--allow-effects/);

    await paste(page, manyOrders);
    await menu(page, 'Order').selectOption({ label: 'Order 50' });
    await page.locator('.facts li').first().waitFor();
    await page.locator('.live .line').last().click();
    assert.equal((await printed(page)).length, 5);
    assert.equal(await source(page), manyOrders);
    assert.match(await page.locator('.command').textContent(), /^phaseloop run --schedule \S+ -e 'for /);

    await click(page, 'A flaky test');
    await page.locator('.failure .badge', { hasText: 'flaky' }).waitFor();
    await click(page, 'A lost update');
    await page.getByText('A race: 3 orders').waitFor();
    await click(page, 'Node against a browser');
    await page.locator('.differences').waitFor();
    await click(page, 'Compare (3)');
    await page.getByRole('checkbox', { name: 'Node 24' }).uncheck();
    await settled(page);
    const [old, browser] = await texts(page, '.column .lines');
    assert.deepEqual([old, browser], ['timer atimer bthen athen b', 'timer bthen btimer athen a']);
    await assertAccessible(page);
  });

  testInBrowsers('marks what never ends, and a thrown non-error, at their own lines', async ({ t, open }) => {
    const limits = ['--max-operations', '200000', '--max-microtasks', '2000', '--max-callbacks', '2000'];
    const page = await open(await serve(t, limits));
    for (const culprit of [
      'while (!done) {}',
      '(function again() { process.nextTick(again); })();',
      '(function again() { Promise.resolve().then(again); })();',
      '(function again() { setImmediate(again); })();',
      "throw 'boom';",
    ]) {
      await paste(page, `let done = false;\nsetTimeout(() => { done = true; });\n\n\n${culprit}`);
      assert.equal(await marked(page, 'error'), culprit);
      assert.doesNotMatch(await notices(page), /--/);
    }

    await paste(page, "setInterval(() => console.log('again'), 10);\n");
    await page.reload();
    await page.getByRole('textbox', { name: 'Source code' }).press('ControlOrMeta+End');
    await page.keyboard.type('// a');
    await settled(page);
    await page.keyboard.type('b');
    assert.match(await source(page), /\n\/\/ ab$/);
  });

  testInBrowsers('makes a click or a key on a page an input of the run', async ({ t, open }) => {
    const page = await open(await serve(t, ['click.html'], { cwd: temporaryFolder(example('click.html')) }));
    await settled(page);
    await click(page, 'Save');
    await settled(page);
    assert.deepEqual((await output(page)).slice(4), ['first', 'job of first', 'second', 'job of second']);
    assert.match(await page.locator('.command').textContent(), /--input 'click #save @100ms'/);

    await click(page, 'Remove click #save');
    await paste(page, "<script>addEventListener('keydown', ({ key }) => console.log('key', key))</script>");
    await page.getByLabel('Press a key').press('x');
    await liveLine(page, 'key x').waitFor();

    await follow(page, '#host=chromium&input=dance&code=console.log(1)');
    assert.match(await page.getByRole('alert').textContent(), /'dance': the actions are/);
    await click(page, 'Remove dance');
    await liveLine(page, '1').waitFor();
  });

  testInBrowsers('loses nothing to a second tab, or to a file that changes', async ({ t, open }) => {
    const cwd = temporaryFolder({ 'a.js': "console.log('first');" });
    const url = await serve(t, ['a.js'], { cwd });
    const page = await open(url);
    const second = await open(url, { beside: page });
    await settled(second);
    await page.bringToFront();
    await paste(page, "console.log('typed');");
    await second.bringToFront();
    await liveLine(second, 'typed').waitFor();
    await menu(second, 'Host').selectOption('node10');
    await second.close();
    await page.reload();
    await page.getByRole('heading', { name: 'Node 10 loop' }).waitFor();
    assert.equal(await source(page), "console.log('typed');");

    writeFileSync(join(cwd, 'a.js'), "console.log('second');");
    await page.reload();
    await liveLine(page, 'second').waitFor();
    assert.match(await notices(page), /a\.js has changed since you edited it here/);
    await click(page, 'Open your edits');
    await liveLine(page, 'typed').waitFor();

    await menu(page, 'Script').selectOption({ label: 'a.js' });
    await paste(page, "console.log('unwanted');");
    writeFileSync(join(cwd, 'a.js'), "console.log('third');");
    await page.evaluate(() => Object.assign(globalThis, { confirm: () => true }));
    await click(page, 'Revert');
    await liveLine(page, 'third').waitFor();

    await menu(page, 'Script').selectOption({ label: 'Promise jobs' });
    await click(page, 'Lessons');
    await page.goto(url);
    await liveLine(page, 'third').waitFor();
  });

  testInBrowsers('shows the new text after a restart with another -e, and offers the edits', async ({ t, open }) => {
    const { url, server } = await startPlay(binary, ['-e', "console.log('first')"]);
    t.after(() => server.kill());
    const page = await open(url);
    await paste(page, "console.log('typed')");
    server.kill();
    await once(server, 'exit');
    await page.goto(await serve(t, ['--port', new URL(url).port, '-e', "console.log('second')"]));
    await liveLine(page, 'second').waitFor();
    await click(page, 'Open your edits');
    await liveLine(page, 'typed').waitFor();
  });

  testInBrowsers('shares the script, the order, the moment and the switches', async ({ t, open }) => {
    const url = await serve(t);
    const script = `${timeoutOrImmediate}// 1 + 1 & 100% <b>é😀`;
    const page = await open(`${url}#host=node10&code=${encodeURIComponent(script)}`);
    await settled(page);
    await click(page, 'Order 2');
    await page.getByLabel('Every phase').check();
    await page.getByLabel('Look ahead').uncheck();
    for (let step = 0; step < 3; step++) await click(page, 'Step forward');
    const seen = (tab) =>
      Promise.all([source(tab), headline(tab), output(tab), texts(tab, '.tabs [aria-pressed="true"], .loop h2')]);
    const shared = await seen(page);
    assert.deepEqual([shared[0], shared[3]], [script, ['Playground', 'Order 2', 'Node 10 loop']]);
    await click(page, 'Share');
    const link = await page.locator('.share-link').textContent();
    await page.waitForURL(link);

    await page.evaluate(() => {
      URL.createObjectURL = (blob) => Object.assign(globalThis, { saved: blob }) && '';
      HTMLAnchorElement.prototype.click = () => {};
    });
    await click(page, 'Save as a page');
    await page.getByText('Saved as shared.orders.html.').waitFor();
    const saved = temporaryFolder({ 'saved.html': await page.evaluate(() => globalThis.saved.text()) });
    await page.goto(pathToFileURL(join(saved, 'saved.html')).href);
    await click(page, 'Order 2');
    assert.equal(await source(page), script);

    const other = await open(link);
    await other.getByRole('button', { name: 'Order 2', pressed: true }).waitFor();
    assert.deepEqual(await seen(other), shared);

    await follow(other, link.replace('#', '#embed&'));
    await other.getByRole('button', { name: 'Order 2', pressed: true }).waitFor();
    assert.deepEqual((await seen(other)).slice(0, 3), shared.slice(0, 3));
    assert.equal(await other.locator('header, [contenteditable="true"]').count(), 0);
    await assertAccessible(other);

    await follow(other, `${url}#${releasedLink}`);
    await other.getByRole('button', { name: 'Order 2', pressed: true }).waitFor();
    assert.equal(await source(other), timeoutOrImmediate);
    assert.deepEqual([await headline(other), await output(other)], ['Prints immediate', ['immediate']]);
    assert.equal(await other.getByLabel('Every phase').isChecked(), true);

    for (const [address, complaint] of [
      [link.replace(/z=.{8}/, 'z='), /damaged/],
      [link.replace('v=1', 'v=2'), /later release/],
      [`${url}#v=1&z=${deflateSync(' '.repeat(17e6)).toString('base64url')}`, /too long to open/],
      [`${url}#lesson=none`, /no lesson named 'none'/],
    ]) {
      await follow(other, address);
      assert.match(await other.getByRole('alert').textContent(), complaint);
    }
  });
});
