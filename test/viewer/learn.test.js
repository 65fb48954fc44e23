import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { testInBrowsers } from '../support/browsers.js';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson, root, sanitized } from '../support/phaseloop.js';
import { assertAccessible, click, isOnScreen, printed, serve, writePage } from './browser.js';

// What each lesson's text claims, host by host. A bar separates the orders of a race.
const taught = {
  '01-run-to-completion': ['start end soon later'],
  '02-promise-jobs': ['executor end first microtask second timeout'],
  '03-ticks-and-jobs': ['tick1 tick2 job1 job2 tick3'],
  '04-await': ['before inner end after then timeout'],
  '05-timeout-or-immediate': ['immediate timeout | timeout immediate'],
  '06-poll': ['end stat immediate timeout'],
  '07-pending': ['connection finish immediate'],
  '08-close': ['tick immediate1 close immediate2'],
  '09-idle-and-prepare': ['idle prepare poll immediate close'],
  '10-node-10': ['immediate1 immediate2 job1 job2', 'immediate1 job1 immediate2 job2'],
  '11-starvation': ['tick1 tick2 tick3 timeout'],
  '12-es-modules': ['module job tick', 'module tick job'],
  '13-browser-tasks': ['listener1 listener2 end microtask timeout'],
  '14-clamp': ['deep three zero'],
  '15-frames': ['end frame1 microtask frame2 timeout'],
  '16-idle-callbacks': ['message1 idle1 message2 idle2'],
};

const refuted = [
  ['03-ticks-and-jobs', 'tick1 tick2 job1 tick3 job2', /they all run, new ones included, before any tick/],
  [
    '10-node-10',
    'immediate1 job1 immediate2 job2',
    /Node 10 runs .* a whole batch of immediates, before any tick or job/,
  ],
  ['12-es-modules', 'module tick job', /the body of an ES module itself runs inside a promise job/],
  ['07-pending', 'connection immediate finish', /printed by socket\.end from line 7, in the pending phase/],
];

const ownLesson =
  "# Mine <b>\n\nWhich?\n\n```js\nsetImmediate(() => console.log('b c'));\nconsole.log('a');\n```\n\nSo.\n";

async function learn(args, input, files) {
  const { stdout, ...rest } = await phaseloop(['learn', ...args], { input, cwd: temporaryFolder(files) });
  return { said: stdout.replace(/\s+/g, ' '), ...rest };
}

describe('learn', () => {
  test('every lesson prints what its text claims, and together they run code in all six phases', async () => {
    const { answers } = await phaseloopJson(['learn']);
    const inWords = ({ orders }) =>
      orders
        .map(({ stdout }) => stdout.trim().replaceAll('\n', ' '))
        .sort()
        .join(' | ');
    assert.deepEqual(
      Object.fromEntries(Object.entries(answers).map(([id, hosts]) => [id, hosts.map(inWords)])),
      taught,
    );
    assert.deepEqual(
      readdirSync(join(root, 'docs/lessons')),
      Object.keys(taught).map((id) => `${id}.md`),
    );

    const traces = Object.values(answers).flatMap(([{ orders }]) => orders.map(({ trace }) => trace));
    const steps = traces.filter(({ loop }) => loop === 'node').flatMap((trace) => trace.steps);
    const phases = new Set(steps.filter(({ stdout }) => stdout !== '').map(({ phase }) => phase));
    for (const phase of ['timers', 'pending', 'idle', 'prepare', 'poll', 'check', 'close'])
      assert.ok(phases.has(phase), phase);
  });

  test('accepts either order of a race, and calls it one', async () => {
    for (const answer of ['timeout immediate\n', 'immediate, timeout\r\n']) {
      assert.match((await learn(['timeout-or-immediate'], answer)).said, /Right\. This is a race/);
    }
  });

  test('explains a wrong answer at its first wrong line', async () => {
    const { said } = await learn(['3'], 'tick1 tick2 job1 tick3 job2\n');
    assert.match(
      said,
      /Line 4 of the output is "job2", not "tick3"\. "job2" is printed by the then callback from line 4\./,
    );
    assert.match((await learn(['3'], 'tick1\n')).said, /Line 2 of the output is "tick2", not the end\./);
  });

  test('gives the rule that refutes an answer, on that host', async () => {
    for (const [lesson, answer, rule] of refuted) assert.match((await learn([lesson], `${answer}\n`)).said, rule);
    assert.doesNotMatch((await learn(['7'], 'connection immediate finish\n')).said, /nextTick/);
  });

  test('answers each swap of two lines with the rules that explain --why gives', { skip: sanitized }, async () => {
    const { lessons, answers } = await phaseloopJson(['learn']);
    let cited = 0;
    for (const { id, file, source, hosts } of lessons) {
      const cwd = temporaryFolder({ [file]: source });
      for (const [place, { orders }] of answers[id].entries()) {
        const lines = orders[0].stdout.trimEnd().split('\n');
        for (const [first, second] of lines.flatMap((_, a) => [...lines.keys()].slice(a + 1).map((b) => [a, b]))) {
          const swapped = lines.with(first, lines[second]).with(second, lines[first]);
          if (orders.some(({ stdout }) => stdout === `${swapped.join('\n')}\n`)) continue;
          const pair = [lines[first], lines[second]];
          const args = ['explain', '--host', hosts[place], '--max-runs', '1', file, '--why', ...pair];
          const [{ why }, { said }] = await Promise.all([
            phaseloopJson(args, { cwd }),
            learn([id], `${'\n'.repeat(place)}${swapped.join(' ')}\nq\n`),
          ]);
          const reason = why.reason.replaceAll(`${file}:`, 'line ');
          assert.ok(said.includes(reason), `${id} on ${hosts[place]}, ${pair}:\n${reason}\n${said}`);
          cited += why.rules.length;
        }
      }
    }
    assert.ok(cited > 50, `${cited}`);
  });

  test("takes a teacher's file or folder, and names a faulty one", async () => {
    const files = {
      'class/mine.md': ownLesson,
      'bad.md': '# T\n```js node9\n```\n',
      'throws.md': '# T\n```js\n(\n```\n',
    };
    assert.match((await learn(['class/mine.md'], 'a b c\n', files)).said, /^Mine <b> .*Right\..* So\./);
    assert.match((await learn(['class', '--list'], '', files)).said, /1 mine Mine <b>/);
    for (const [lesson, message] of [
      ['bad.md', /bad\.md: .*node9/],
      ['throws.md', /throws.*prints nothing.*SyntaxError/s],
      ['99', /no lesson .*99/],
    ]) {
      const { stderr, exitCode } = await learn([lesson], '', files);
      assert.match(stderr, message);
      assert.equal(exitCode, 2);
    }
  });

  testInBrowsers('exports a quiz that works offline', async ({ open }) => {
    const page = await open(await writePage(['learn', '10', '5', 'mine.md'], { 'mine.md': ownLesson }));
    const answer = async (host, lines) => {
      const question = page.getByRole('region', { name: `Prediction for ${host}` });
      for (const name of [...lines.split(' '), 'Check']) await click(question, name);
      return question.getByRole('status').textContent();
    };
    assert.match(
      await answer('Node 10', 'immediate1 immediate2 job1 job2'),
      /^Right\. That is the only possible order/,
    );
    assert.match(
      await answer('Node 24', 'immediate1 immediate2 job1 job2'),
      /Line 2 of the output is job1, not immediate2/,
    );
    assert.deepEqual(await printed(page), ['immediate1', 'job1']);
    await assertAccessible(page);

    await click(page, 'Next lesson');
    assert.match(await answer('Node 24', 'timeout immediate'), /^Right\..*This is a race/);
    await page.reload();
    await page.getByText('1 of 3 passed').waitFor();
    await click(page, '3 Mine <b>');
  });

  testInBrowsers('refutes an answer where a phone shows it, and keeps its place in two tabs', async ({ t, open }) => {
    const url = await serve(t);
    const page = await open(`${url}#lesson=01-run-to-completion`, { viewport: { width: 390, height: 740 } });
    const title = (name) => page.getByRole('heading', { name, level: 2 }).waitFor();
    const answer = async (tab, lines) => {
      for (const name of [...lines.split(' '), 'Check']) await click(tab, name);
    };
    for (const [lesson, lines, rule] of refuted) {
      await page
        .locator('nav li button')
        .nth(Number.parseInt(lesson, 10) - 1)
        .click();
      await answer(page, lines);
      assert.match(await page.locator('.verdict').textContent(), rule);
      assert.ok(await isOnScreen(page.locator('.verdict > p').first()), lesson);
    }
    assert.doesNotMatch(await page.locator('.verdict').textContent(), /nextTick/);

    const [progress, top] = [await page.locator('.progress').textContent(), await page.evaluate(() => scrollY)];
    await page.keyboard.press('PageDown');
    assert.equal(await page.locator('.progress').textContent(), progress);
    await page.waitForFunction((before) => scrollY > before, top);

    await page.evaluate(() => history.back());
    await title('In an ES module');
    await click(page, 'Playground');
    await click(page, 'Lessons');
    await title('In an ES module');

    const second = await open(`${url}#lesson=01-run-to-completion`, { beside: page });
    await answer(second, 'start end soon later');
    await page.bringToFront();
    await page.getByRole('button', { name: 'Inside an I/O callback' }).click();
    await answer(page, 'end stat immediate timeout');
    await second.reload();
    await second.getByText('2 of 16 passed').waitFor();
  });
});
