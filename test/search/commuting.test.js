// Steps that cannot interfere are not reordered, and no others are skipped.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { inFolder, outputs } from './scripts.js';

const reads = (count) => `const fs = require('fs/promises');
  Promise.all(Array.from({ length: ${count} }, () => fs.readFile(__filename))).then((all) => console.log(all.length));`;

const { json } = inFolder({
  'three.js': reads(3),
  'ten.js': reads(10),
  'callbacks.js': `for (const name of 'abc') require('fs').readFile(__filename, () => console.log(name));`,
  'own_files.js': `const fs = require('fs/promises');
    Promise.all(['a', 'b', 'c'].map((name) => fs.writeFile(name, name))).then(() => console.log('done'));`,
  'one_thread.js': `process.env.UV_THREADPOOL_SIZE = '1';
    for (const text of 'abcdef') require('fs').appendFile('file', text, () => console.log(text));`,
  'same_file.js': `const fs = require('fs/promises');
    Promise.all(['a', 'b'].map((text) => fs.writeFile('file', text)))
      .then(() => console.log(require('fs').readFileSync('file', 'utf8')));`,
  'failures.js': `const fs = require('fs/promises');
    Promise.all([fs.stat('a'), fs.stat('b')]).catch((error) => console.log(error.path));`,
  'unreferenced.js': `setTimeout(() => console.log('kept'), 3); setTimeout(() => console.log('extra'), 4).unref();`,
  'message.js': `setTimeout(() => console.log('t1'), 1);
    setTimeout(() => console.log('t2'), 2);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => console.log('message');
    port2.postMessage(0);`,
  'spin.js': `let turns = 0;
    setTimeout(() => console.log(turns < 80 ? 'early' : turns < 100 ? 'middle' : 'late'), 3);
    (function turn() { if (++turns < 100) setImmediate(turn); })();`,
  'long_spin.js': `let turns = 0;
    setTimeout(() => console.log(turns < 700), 3);
    (function turn() { if (++turns < 700) setImmediate(turn); })();`,
});
const search = (file, ...flags) => json('races', '--stretch', '0', ...flags, file);

describe('a search is complete in at most 200 runs', { concurrency: 2 }, () => {
  for (const file of ['three.js', 'ten.js', 'own_files.js', 'one_thread.js']) {
    test(file, async () => {
      const result = await search(file, '--max-runs', '200');
      assert.deepEqual([result.complete, result.orders.length], [true, 1]);
    });
  }
});

describe('a complete search lists', { concurrency: 2 }, () => {
  const cases = {
    'each order of three callbacks': ['callbacks.js', ['a b c', 'a c b', 'b a c', 'b c a', 'c a b', 'c b a']],
    'either write as the last': ['same_file.js', ['a', 'b'], '--delays', '1', '--jitter', '1'],
    'either error as the first': ['failures.js', ['a', 'b']],
    'a run with and without an unreferenced timer': ['unreferenced.js', ['kept', 'kept extra']],
    'a message behind two timers': [
      'message.js',
      ['message t1 t2', 't1 message t2', 't1 t2 message'],
      '--host=firefox',
    ],
    'a timer late in a spin': ['spin.js', ['early', 'late', 'middle']],
  };
  for (const [title, [file, expected, ...flags]] of Object.entries(cases)) {
    test(title, async () => {
      const result = await search(file, ...flags);
      assert.deepEqual([result.complete, outputs(result)], [true, expected]);
    });
  }
});

test('a spin that is too long to search is a gap', async () => {
  const { gaps } = await search('long_spin.js', '--delays', '1');
  assert.deepEqual(
    gaps.map(({ kind }) => kind),
    ['long-spin'],
  );
});
