import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloopJson, root, sanitized } from '../support/phaseloop.js';

const search = (files, ...flags) => phaseloopJson(['races', ...flags, 'main.js'], { cwd: temporaryFolder(files) });
const outputsOf = ({ orders }) => orders.map(({ stdout }) => stdout).sort();

// Takes some milliseconds of real time in every run, and next to none on the virtual clock.
const slowStart = `new Array(400000).fill('x').join().split(',');`;
const races = `for (const delay of [1, 2, 3]) setTimeout(() => console.log(delay), delay);
  setImmediate(() => { console.log('a'); setImmediate(() => console.log('b')); });`;

describe('runs that share their start give what whole runs give', { concurrency: true }, () => {
  const programs = {
    'timers after it': [`${slowStart}${races}`],
    'a race before it': [`setTimeout(() => console.log('early'), 2); setImmediate(() => { ${slowStart}${races} });`],
    'state, files and chance from before it': [
      `const fs = require('fs'), log = fs.openSync('log', 'w+'), own = fs.openSync(__filename), byte = Buffer.alloc(1);
       let count = Math.random(); fs.readSync(own, byte); ${slowStart}
       const note = (text) => () => { fs.readSync(own, byte); fs.writeSync(log, text + byte + ++count); };
       setTimeout(note('timer'), 1); setImmediate(note('immediate')); fs.stat('.', note('stat'));
       process.on('exit', () => console.log(fs.readFileSync('log', 'utf8')));`,
    ],
    'a look at the clock and a random number before it': [
      `const began = Date.now(), coin = Math.random() < 0.5; ${slowStart}${races}
       process.on('exit', () => console.log(coin, began % 2));`,
    ],
    'a page': [
      `${slowStart} requestAnimationFrame(() => console.log('frame'));
       for (const delay of [0, 5, 10]) setTimeout(() => console.log(delay), delay);`,
      '--host',
      'chromium',
    ],
    Express: [
      `require(${JSON.stringify(join(root, 'node_modules/express'))})();
       for (const name of 'ab') require('fs').readFile(__filename, () => console.log(name));`,
    ],
  };
  for (const [name, [source, ...flags]] of Object.entries(programs)) {
    test(name, async () => {
      const files = { 'main.js': source };
      const bounds = [...flags, '--jobs', '1', '--max-runs', sanitized ? '8' : '24'];
      // A run that may have effects is always made whole.
      const [shared, whole] = await Promise.all([
        search(files, ...bounds),
        search(files, ...bounds, '--allow-effects'),
      ]);
      const essence = ({ runs, orders }) => [runs, orders.map(({ stdout, schedule }) => [stdout, schedule])];
      assert.ok(whole.runs > 2, `${whole.runs} runs`);
      assert.deepEqual(essence(shared), essence(whole));
    });
  }
});

test('a module that each order writes differently is compiled as written', async () => {
  const source = `${slowStart} let first;
    const write = (text) => () => { first ??= text; require('fs').writeFileSync('made.js', 'console.log("' + first + '")'); };
    setTimeout(write('timer'), 1); setImmediate(write('other')); setTimeout(() => require('./made.js'), 50);`;
  assert.deepEqual(outputsOf(await search({ 'main.js': source })), ['other\n', 'timer\n']);
});

describe('the time limit of a run', { concurrency: true, skip: sanitized }, () => {
  test('leaves out the first compiling of a source', async () => {
    // An async generator is parsed whole, which takes several times the limit.
    const files = {
      'node_modules/large/index.js': `async function* large() {${'a = [b, c + d(e)];\n'.repeat(8000)}}`,
      'main.js': `require('large'); for (let i = 0; i < 30000; i++) String(i); console.log('loaded');`,
    };
    const result = await search(files, '--max-seconds', '0.25');
    assert.deepEqual([outputsOf(result), result.complete], [['loaded\n'], true]);
  });

  test('stops a script that keeps changing one', async () => {
    const source = `for (let i = 0; ; i++) module._compile('a = [b];'.repeat(100).replace(/.*/, 'if (0) {$&}') + i, 'made.js');`;
    const { orders } = await search({ 'main.js': source }, '--max-seconds', '0.25');
    assert.equal(orders[0].stoppedBy, 'synchronous-loop');
  });
});
