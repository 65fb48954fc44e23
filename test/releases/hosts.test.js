// How each release of Node is chosen, named and told from its neighbours.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { phaseloop, phaseloopJson } from '../support/phaseloop.js';

const lostRejection = `Promise.reject(new Error('lost')); setTimeout(() => console.log('still alive'), 5);`;
const compare = (code, ...hosts) =>
  phaseloopJson(['compare', ...hosts.flatMap((host) => ['--host', host]), '-e', code]);

describe('compare names the version in which a rule changed', { concurrency: 2 }, () => {
  for (const [older, newer, code, words] of [
    ['node14', 'node16', lostRejection, 'Changed in Node 15. Since then, a rejection that nothing handles'],
    ['node14', 'node15', lostRejection, 'Changed in Node 15. Since then'],
    ['node18', 'node20', `console.log(require('http').globalAgent.keepAlive)`, 'Changed in Node 19. Since then'],
    [
      'node16',
      'node18',
      'console.log(typeof Symbol.dispose)',
      'Changed in Node 18 after its first version. Since then',
    ],
    [
      'node18',
      'node19',
      'console.log(typeof Symbol.dispose)',
      'Changed in Node 18 after its first version, but never in 19. Since then',
    ],
    ['node18', 'node20', 'console.table([1])', 'Changed in Node 20.11. Before then'],
  ]) {
    test(`${older} and ${newer}: ${words}`, async () => {
      const { differences } = await compare(code, older, newer);
      assert.equal(differences[0].text.slice(0, words.length), words);
    });
  }

  test('the exit code alone is a difference', async () => {
    const { same, hosts } = await compare(`Promise.reject(new Error('lost'))`, 'node14', 'node16');
    assert.deepEqual([same, hosts.node14.orders[0].exitCode, hosts.node16.orders[0].exitCode], [false, 0, 1]);
  });
});

describe('stand-ins', { concurrency: 2 }, () => {
  test('a recorded release has none', async () => {
    const { stdout, stderr } = await phaseloop(['--host', 'node22', '-e', 'console.log(process.version)']);
    assert.deepEqual([stdout, stderr], ['v22.24.0\n', '']);
  });

  test('a token of an odd release replays with its rules', async () => {
    const code = 'console.log(typeof Symbol.dispose)';
    const { orders } = await phaseloopJson(['races', '--host', 'node19', '-e', code]);
    const { stdout, stderr } = await phaseloop(['run', '--schedule', orders[0].schedule, '-e', code]);
    assert.equal(stdout, 'undefined\n');
    assert.match(stderr, /node20 stands in for node19/);
  });

  for (const [asked, former] of [
    ['node14', 'node18'],
    ['node22', 'node24'],
  ]) {
    test(`a token from when ${former} stood in for ${asked} still replays`, async () => {
      const race = `setTimeout(() => console.log('t')); setImmediate(() => console.log('i'));`;
      const { orders } = await phaseloopJson(['races', '--host', former, '-e', race]);
      const { stdout, stderr } = await phaseloop([
        'run',
        '--host',
        asked,
        '--schedule',
        orders[1].schedule,
        '-e',
        race,
      ]);
      assert.equal(stdout, orders[1].stdout);
      assert.equal(stderr, `phaseloop: this schedule replays on ${former}, which used to stand in for ${asked}\n`);
    });
  }
});
