import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { testInBrowsers } from '../support/browsers.js';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson, root } from '../support/phaseloop.js';
import { assertAccessible, click, printed, writePage } from './browser.js';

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
    assert.match(said, /Line 4 of the output is "job2", not "tick3"\. "job2" is printed by .*queued at line 4\./);
    assert.match((await learn(['3'], 'tick1\n')).said, /Line 2 of the output is "tick2", not the end\./);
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
});
