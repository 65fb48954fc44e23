// An answer is only as sure as its search.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson } from '../support/phaseloop.js';

const refusal = `try { require('v8').writeHeapSnapshot(); } catch {}`;
const cwd = temporaryFolder({
  'caught.js': `console.log('a');\n${refusal}\nconsole.log('b');\n`,
  'uncaught.js': `require('v8').writeHeapSnapshot();`,
  'only_fails.js': `${refusal}\nprocess.exitCode = 1;`,
  'also_fails.js': `${refusal}\nsetTimeout(() => process.exit(1)); setImmediate(() => process.exit(0));`,
  'rare.js': `let late = false;
    setImmediate(() => { late = true; });
    setTimeout(() => { if (!late) { ${refusal} } });`,
  'race.js': `setTimeout(() => console.log('t')); setImmediate(() => console.log('i'));`,
  'slow.js': `const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));\nconsole.log('start');\nconsole.log(fib(50));`,
  'quotes.js': 'console.log(“hi”)\n',
  'lesson.md': `# A lesson\n\n\`\`\`js\nconsole.log('a');\n${refusal}\n\`\`\`\n`,
});
const run = (...args) => phaseloop(args, { cwd });
const json = (...args) => phaseloopJson(args, { cwd });
const oneLine = (text) => text.replace(/\s+/g, ' ');

describe('a refusal that the script catches', { concurrency: 2 }, () => {
  test('is named with its line, and makes the search incomplete', async () => {
    const { complete, gaps } = await json('races', 'caught.js');
    assert.equal(complete, false);
    assert.deepEqual(gaps, [{ kind: 'unsupported', what: 'v8.writeHeapSnapshot', at: 'caught.js:2' }]);
    const { stdout, exitCode } = await run('races', '--check', 'caught.js');
    assert.match(oneLine(stdout), /incomplete.*v8\.writeHeapSnapshot.* caught\.js:2.*phaseloop verify/);
    assert.equal(exitCode, 3);
  });

  test('may be what fails the only order, so that is no finding', async () => {
    assert.equal((await run('races', '--check', 'only_fails.js')).exitCode, 3);
  });

  test('counts even if only a rare run meets it, with the same output', async () => {
    const { orders, gaps } = await json('races', 'rare.js');
    assert.deepEqual([orders.length, gaps.length], [1, 1]);
  });

  for (const expected of ['a b', 'b a']) {
    test(`turns the verdict on '${expected}' into Unknown`, async () => {
      const { stdout, exitCode } = await run('races', '--check', '--expect', expected, 'caught.js');
      assert.match(stdout, /^Unknown\./);
      assert.equal(exitCode, 3);
      assert.equal((await json('races', '--expect', expected, 'caught.js')).expect.verdict, 'unknown');
    });
  }

  test('keeps explain --why from guaranteeing anything', async () => {
    const { stdout } = await run('explain', '--why', 'a', 'b', 'caught.js');
    assert.match(oneLine(stdout), /Unknown\..*caught\.js:2/);
    assert.doesNotMatch(stdout, /guaranteed/);
  });

  test('keeps compare from calling the hosts the same', async () => {
    const { stdout, exitCode } = await run('compare', '--check', '--host', 'node20', '--host', 'node24', 'caught.js');
    assert.match(stdout, /^Unknown/);
    assert.equal(exitCode, 3);
  });

  test('keeps a lesson from calling an answer wrong', async () => {
    const { stdout } = await phaseloop(['learn', 'lesson.md'], { cwd, input: 'b\n' });
    assert.match(oneLine(stdout), /Unknown\..*v8\.writeHeapSnapshot/);
    assert.doesNotMatch(stdout, /Not quite/);
  });

  test('reaches the viewer', async () => {
    await run('races', '--html', 'caught.html', 'caught.js');
    assert.match(readFileSync(join(cwd, 'caught.html'), 'utf8'), /"whyIncomplete":"[^"]*caught\.js:2/);
  });

  test('does not hide a failure', async () => {
    assert.equal((await run('races', '--check', 'also_fails.js')).exitCode, 1);
  });
});

describe('other gaps', { concurrency: 2 }, () => {
  test('dying of a refusal is no failure of the script', async () => {
    assert.equal((await run('races', '--check', 'uncaught.js')).exitCode, 3);
  });

  test('a release that was not recorded', async () => {
    const { complete, gaps } = await json('races', '--host', 'node13', '-e', '1');
    assert.deepEqual([complete, gaps[0].kind], [false, 'stand-in']);
  });

  test('a search that ran out of runs says neither Always nor Never', async () => {
    for (const expected of ['i t', 't i']) {
      const { expect, gaps } = await json('races', '--max-runs', '1', '--expect', expected, 'race.js');
      assert.deepEqual([expect.verdict, gaps[0].kind], ['unknown', 'max-runs']);
    }
  });

  test('a slow script is called slow, and proves nothing', async () => {
    const { stdout } = await run('races', '--max-seconds', '0.1', 'slow.js');
    assert.match(oneLine(stdout), /slow.*--max-seconds/);
    assert.doesNotMatch(stdout, /endless/);
    assert.equal((await run('compare', '--check', '--max-seconds', '0.1', 'slow.js')).exitCode, 3);
    assert.equal((await run('races', '--check', '--max-seconds', '0.1', '--expect', 'start 1', 'slow.js')).exitCode, 3);
  });
});

describe('a script that does not parse shows its error', { concurrency: 2 }, () => {
  const commands = [['compare'], ['compare', '--markdown'], ['compare', '--host', 'chromium'], ['explain']];
  for (const command of [...commands, ['races', '--expect', 'hi'], ['explain', '--why', 'a', 'b']]) {
    test(command.join(' '), async () => {
      const { stdout, stderr } = await run(...command, 'quotes.js');
      assert.match(stdout + stderr, /SyntaxError: .*typographic quote/);
    });
  }
});
