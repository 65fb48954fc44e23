// Where the pages that `--html` writes point.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { testInBrowsers } from '../support/browsers.js';
import { temporaryFolder } from '../support/files.js';
import { phaseloopJson } from '../support/phaseloop.js';
import {
  assertAccessible,
  click,
  example,
  headline,
  isOnScreen,
  liveLine,
  marked,
  menu,
  press,
  printed,
  texts,
  writePage,
} from './browser.js';
import { manyOrders, severalCauses, twoDifferences } from './scripts.js';

const progress = (page) => page.locator('.progress').textContent();

/** For each column, its heading and the numbers of its marked lines. */
const marksByColumn = (page) =>
  page
    .locator('.column')
    .evaluateAll((columns) =>
      columns.map((column) => [
        column.querySelector('h3').firstChild.textContent,
        ...[...column.querySelectorAll('.line')].flatMap((line, index) => (line.matches('.fork') ? index + 1 : [])),
      ]),
    );

describe('a report', () => {
  testInBrowsers('of a flaky test opens on its failure', async ({ open }) => {
    const files = example('cache.test.js');
    const page = await open(await writePage(['races', 'cache.test.js'], files));
    const assertOpensOnFailure = async () => {
      const card = page.getByRole('region', { name: 'Failure' });
      assert.match(
        await card.textContent(),
        /^flakysaves to disk.*nothing was saved at cache\.test\.js:14.*timer at \S+:13 comes before the \S+writeFile at \S+:6.*Delay \d+ ms/,
      );
      assert.match(await marked(page, 'error'), /assert\.ok\(isSaved/);
      assert.equal(await headline(page), 'setTimeout runs, queued at line 13.');
      assert.match(await page.locator('[data-queue="pool"]').textContent(), /writeFile/);
    };
    await assertOpensOnFailure();
    await assertAccessible(page);
    const [schedule] = (await page.locator('.command').textContent()).match(/v1\S+/);

    for (const goToFailure of [() => press(page, 'e'), () => liveLine(page, '✖ saves to disk').click()]) {
      await press(page, 'Home');
      await goToFailure();
      assert.match(await headline(page), /✖ saves to disk/);
      assert.match(await marked(page, 'error'), /assert\.ok\(isSaved/);
    }

    // A folded stop shows the queues as they are after all of its steps.
    const { steps, work } = JSON.parse(await page.locator('#document').textContent()).races.orders[1].trace;
    await press(page, 'Home');
    let folds = 0;
    while (!(await headline(page)).startsWith('The process exits')) {
      await press(page, 'Shift+ArrowRight');
      if (!(await headline(page)).endsWith('folded.')) continue;
      folds++;
      const done = Number((await progress(page)).match(/\d+/));
      const waiting = steps.slice(done).filter((step) => step.kind === 'microtask' && work[step.work].queuedBy < done);
      const shown = await page.locator('[data-queue="microtasks"] dd').evaluate((queue) => {
        const folded = Number(queue.textContent.match(/(\d+) folded/)?.[1] ?? 0);
        return queue.querySelectorAll('.ticket').length + folded;
      });
      assert.equal(shown, waiting.length, `after step ${done}`);
    }
    assert.ok(folds > 0);

    await page.goto(await writePage(['explain', '--schedule', schedule, 'cache.test.js'], files));
    await assertOpensOnFailure();
  });

  testInBrowsers('of a comparison marks each difference where it is', async ({ open }) => {
    const files = { 'a.js': twoDifferences, ...example('zero-and-one.js') };
    const hosts = ['node10', 'node24', 'chromium'].flatMap((host) => ['--host', host]);
    const page = await open(await writePage(['compare', ...hosts, 'a.js'], files));
    await click(page, 'Chromium');
    assert.deepEqual(await marksByColumn(page), [
      ['Node 10', 1, 5],
      ['Node 24', 1, 4, 5],
      ['Chromium', 4],
    ]);
    const [timers, awaits, drains] = await texts(page, '.differences li');
    assert.match(timers, /^3 Node 24 and Chromium are different from line 4 on\. .*a zero timer is a 1 ms timer\.$/);
    assert.match(awaits, /^1 Node 10 and Node 24 are different from line 1 on\. Changed in Node 12\./);
    assert.match(drains, /^2 Node 10 and Node 24 also differ at line 5\. Changed in Node 11\./);
    await page.locator('.differences button').last().click();
    assert.deepEqual((await printed(page)).slice(3), ['timer a', 'then a']);

    await page.goto(await writePage(['compare', 'zero-and-one.js'], files));
    assert.match(await page.locator('.differences').textContent(), /a zero timer is a 1 ms timer/);

    await page.goto(await writePage(['compare', '--host', 'all', 'a.js'], files));
    await menu(page, 'Shown host').selectOption({ label: 'Firefox' });
    assert.match(await page.locator('.live h3').textContent(), /^Firefox/);
    assert.ok(await isOnScreen(page.locator('.live h3')));
    const tops = await page
      .locator('.lines')
      .evaluateAll((lists) => lists.map((list) => list.getBoundingClientRect().y));
    assert.equal(new Set(tops).size, 1, 'the lines of all columns are level');
  });

  testInBrowsers('sets any order beside the typical one, with its causes', async ({ open }) => {
    const files = { 'causes.js': severalCauses, 'many.js': manyOrders };
    const { orders } = await phaseloopJson(['races', 'causes.js'], { cwd: temporaryFolder(files) });
    const lines = orders.map(({ stdout }) => stdout.trimEnd().split('\n'));
    const page = await open(await writePage(['races', 'causes.js'], files));
    for (const order of [4, 7, 11]) {
      await menu(page, 'Order').selectOption({ label: `Order ${order}` });
      const line = lines[order - 1].findIndex((text, index) => text !== lines[0][index]) + 1;
      const marks = [
        ['Typical order', line],
        [`Order ${order}`, line],
      ];
      assert.deepEqual(await marksByColumn(page), marks);
      await page.locator('.line.other').first().click();
      assert.deepEqual(await marksByColumn(page), marks);
    }
    await menu(page, 'Order').selectOption({ label: 'Order 9' });
    assert.deepEqual(await texts(page, '.facts li strong'), ['Cause', 'and', 'and']);

    // The keys step, wherever the last click left the focus.
    await menu(page, 'Order').focus();
    const atFork = await headline(page);
    await press(page, 'ArrowRight');
    assert.notEqual(await headline(page), atFork);
    await menu(page, 'Order').focus();
    await press(page, 'PageUp');
    assert.deepEqual([await headline(page), await menu(page, 'Order').inputValue()], [atFork, '8']);
    await click(page, 'Go to the fork');
    await press(page, 'Space');
    await page.locator('.headline', { hasNotText: atFork }).waitFor();

    await page.goto(await writePage(['races', 'many.js'], files));
    await menu(page, 'Order').selectOption({ label: 'Order 50' });
    assert.deepEqual(await texts(page, '.column h3'), ['Typical order ', 'Order 50 ']);
    assert.match(await page.locator('.facts').textContent(), /^Cause .*many\.js:\d/);
    await press(page, 'End');
    assert.equal((await printed(page)).length, 5);

    await page.evaluate(() => {
      navigator.clipboard.writeText = async (text) => Object.assign(globalThis, { copied: text });
    });
    await click(page, 'Copy the replay command');
    assert.match(await page.evaluate(() => globalThis.copied), /^phaseloop run --schedule \S+ many\.js$/);
  });

  testInBrowsers('shows each moment as it was, and keeps its switches', async ({ open }) => {
    const files = {
      'a.js': `process.stdout.write('Loading');
        setTimeout(() => process.stdout.write(' done\\n\\x1b[31mred\\x1b[39m\\nplain\\n'), 10);
        require('fs').readFile(__filename, () => {});`,
      'web.js': "Promise.resolve().then(() => {}); setTimeout(() => console.log('late'), 50);",
    };
    const url = await writePage(['explain', 'a.js'], files);
    const page = await open(url);
    await press(page, 'ArrowRight');
    assert.deepEqual(await printed(page), ['Loading']);
    await press(page, 'ArrowRight');
    const wait =
      Number.parseFloat((await headline(page)).match(/[\d.]+ ms/)) -
      Number.parseFloat(await page.locator('.clock').textContent());
    assert.ok(wait > 9 && wait <= 10, `the timer is due in ${wait} ms`);

    const colourOf = (text) => liveLine(page, text).evaluate((element) => getComputedStyle(element).color);
    assert.notEqual(await colourOf('red'), await colourOf('plain'));
    assert.deepEqual(await texts(page, '.line'), ['Loading', 'red', 'plain']);
    await press(page, '/');
    await page.keyboard.type('PLAI');
    await press(page, 'Enter', 'Escape');
    assert.deepEqual(
      [await texts(page, '.line.found'), await printed(page)],
      [['plain'], ['Loading done', 'red', 'plain']],
    );

    await page.getByLabel('Every phase').check();
    await press(page, 'Home');
    while ((await headline(page)) !== 'The loop enters the close phase.') await press(page, 'ArrowRight');
    await page.getByLabel('Unfold').check();
    const before = await progress(page);
    await page.waitForURL(/unfold=1/);
    await page.reload();
    assert.deepEqual([await headline(page), await progress(page)], ['The loop enters the close phase.', before]);
    const switches = () => Promise.all(['Every phase', 'Unfold'].map((name) => page.getByLabel(name).isChecked()));
    assert.deepEqual(await switches(), [true, true]);

    await page.goto(
      await writePage(['explain', 'a.js', '--all-phases', '--all-steps', '--why', 'Loading', 'plain'], files),
    );
    assert.deepEqual(await switches(), [true, true]);
    assert.match(await page.locator('.why').textContent(), /^"Loading done" comes before "plain".*That is guaranteed/);

    await page.setViewportSize({ width: 390, height: 740 });
    await page.goto(await writePage(['explain', '--host', 'chromium', 'web.js'], files));
    while (!(await headline(page)).startsWith('The loop sleeps')) await press(page, 'ArrowRight');
    assert.equal(
      await page.locator('.station').textContent(),
      await page.locator('.arc.active').getAttribute('data-station'),
    );
    const [source, ring] = await Promise.all(['.source', '.ring'].map((name) => page.locator(name).boundingBox()));
    assert.ok(ring.x >= source.x + source.width && ring.y < source.y + source.height && ring.y + ring.height < 740);
  });
});
