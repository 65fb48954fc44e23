// The replay commands in the pages, run as a user's shell would run them.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { binary, execute, phaseloop, sanitized } from '../support/phaseloop.js';
import { severalCauses, timeoutOrImmediate } from './scripts.js';

const programs = temporaryFolder();
symlinkSync(binary, join(programs, 'phaseloop'));

async function assertReplays(orders, expected, cwd) {
  assert.ok(orders.length > 0);
  for (const { replay, stdout, exitCode } of orders) {
    const again = await execute('sh', ['-c', replay], { cwd, env: { PATH: programs + delimiter + process.env.PATH } });
    assert.match(stdout, expected);
    assert.deepEqual(
      [again.stdout, again.exitCode],
      [stdout, exitCode ?? again.exitCode],
      `${replay}\n${again.stderr}`,
    );
  }
}

const racing = (code) => `${timeoutOrImmediate}${code}`;
const inPage = (code) => `requestAnimationFrame(() => console.log('frame'));
  setTimeout(() => console.log('timeout'), 15); ${code}`;
const counting = (defer) => `(function count(n) { console.log(n); if (n < 20) ${defer}(() => count(n + 1), 50); })(1);`;
const cutShort = /^(\d\n)+$/;
const click = "document.body.addEventListener('click', () => console.log('clicked'));";

/** The flags, the script, and what its output has only if the flags were heeded. */
const runOptions = [
  [['--host', 'node10'], racing('console.log(process.version);'), /v10/],
  [['--legacy'], racing('console.log(process.version);'), /v10/],
  [['--input-type', 'module'], racing('console.log(typeof require);'), /undefined/],
  [['--require', './first.js'], racing(''), /required/],
  [['--allow-effects'], racing("console.log(String(require('child_process').execSync('echo child')));"), /child/],
  [['--max-waits', '3'], counting('setTimeout'), cutShort],
  [['--max-callbacks', '5'], counting('setImmediate'), cutShort],
  [['--max-microtasks', '5'], counting('queueMicrotask'), cutShort],
  [['--max-output', '10'], counting('setImmediate'), cutShort],
  [
    ['--max-operations', '50000'],
    "console.log('start'); for (let n = 0; n < 1e6; n++) String(n); console.log('end');",
    /^start\n$/,
  ],
  [
    ['--max-memory', '16MB'],
    "console.log('start'); globalThis.kept = 'x'.repeat(2 ** 25); console.log('end');",
    /^start\n$/,
  ],
  [['--max-source', '200'], "try { require('./long.js'); } catch { console.log('refused'); }", /refused/],
  // Reaching this limit would take seconds.
  [['--max-seconds', '77'], racing(''), /timeout/],
  [['--', "it's", '$HOME'], racing('console.log(process.argv.slice(2));'), /it's.*\$HOME/],
  [['--body', '<p id="p">it\'s</p>'], inPage('console.log(p.textContent);'), /it's/],
  [['--input', 'click body @15ms'], inPage(click), /clicked/],
  [['--paints'], inPage("document.body.style.color = 'red';"), /red/],
  [['--hidden'], inPage('console.log(document.hidden);'), /true/],
  [
    ['--refresh-rate', '10'],
    inPage(`const next = requestAnimationFrame;
      next(() => next((second) => next((third) => console.log(third - second > 90))));`),
    /true/,
  ],
  [['--standard'], inPage(''), /frame/],
];

async function ordersOfPage(command, args, { cwd, input }) {
  const { stderr } = await phaseloop([command, '--html', 'page.html', ...args], { cwd, input });
  assert.match(stderr, /wrote page\.html/);
  const page = JSON.parse(readFileSync(join(cwd, 'page.html'), 'utf8').match(/id="document">(.*?)<\/script/s)[1]);
  return page.view === 'explain' ? [page.order] : (page.hosts ?? [page.races]).flatMap(({ orders }) => orders);
}

describe("a page's replay command prints its order", { skip: sanitized && 'runs the program too often' }, () => {
  for (const [flags, script, expected] of runOptions) {
    test(`with ${flags.join(' ')}`, async () => {
      const modules = { 'first.js': "console.log('required');", 'long.js': ';'.repeat(300) };
      const cwd = temporaryFolder({ 'my script.js': script, ...modules });
      for (const command of ['races', 'explain']) {
        const orders = await ordersOfPage(command, ['my script.js', ...flags], { cwd });
        await assertReplays(orders, expected, cwd);
        // The token names the host.
        if (!['--host', '--legacy'].includes(flags[0])) assert.ok(orders[0].replay.includes(` ${flags[0]} `));
      }
    });
  }

  test('with every flag of run that a page can be made with', async () => {
    const others = ['--help', '--verbose', '--clock', '--schedule', '--eval'];
    const tested = new Set([...others, ...runOptions.map(([[flag]]) => flag)]);
    const flags = (await phaseloop(['run', '--help'])).stdout.match(/--[a-z-]+/g);
    assert.deepEqual(
      flags.filter((flag) => !tested.has(flag)),
      [],
    );
  });

  test('from -e and standard input, in a comparison too', async () => {
    const cwd = temporaryFolder();
    const code = racing("const quote: string = 'it\\'s'; console.log(quote);");
    await assertReplays(await ordersOfPage('races', ['-e', code], { cwd }), /it's/, cwd);
    await assertReplays(await ordersOfPage('races', ['-'], { cwd, input: code }), /it's/, cwd);
    const hosts = ['--host', 'node10', '--host', 'node'];
    await assertReplays(await ordersOfPage('compare', [...hosts, '-e', code], { cwd }), /it's/, cwd);
  });

  test('from the playground', async () => {
    for (const [request, expected] of [
      [{ file: 'a.js', source: severalCauses, hosts: ['node'] }, /read/],
      [{ file: 'a.mjs', source: racing('console.log(typeof require);'), hosts: ['node'] }, /undefined/],
      [{ file: 'a.js', source: `\`\`\`js\n${racing('```')}`, hosts: ['node20'], inputType: 'module' }, /timeout/],
      [
        { file: 'a.js', source: `<p></p><script>${inPage(click)}</script>`, hosts: ['node'], inputs: ['click p'] },
        /clicked/,
      ],
    ]) {
      const { stdout } = await phaseloop(['play', '--worker', 'races'], {
        cwd: temporaryFolder(),
        input: JSON.stringify(request),
      });
      await assertReplays(JSON.parse(stdout).races.orders, expected, temporaryFolder());
    }
  });
});
