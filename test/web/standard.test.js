import assert from 'node:assert/strict';
import { test } from 'node:test';
import { outputOf, racesOf } from './page.js';

const say = 'const say = (word) => () => console.log(word);';
const standardOrders = async (source) => (await racesOf(say + source, { args: ['--standard'] })).outputs.toSorted();

test('--standard frees the choice between sources and keeps the order within each', async () => {
  const source =
    "onmessage = (event) => console.log(event.data); postMessage(1, '*'); postMessage(2, '*'); setTimeout(say('t'));";
  assert.deepEqual(await standardOrders(source), ['1 | 2 | t', '1 | t | 2', 't | 1 | 2']);
  assert.deepEqual((await racesOf(say + source)).outputs, ['1 | 2 | t']);
});

test('an order says which browsers give it, or that only the standard does', async () => {
  const source = `${say} onmessage = say('m'); setTimeout(say('a')); postMessage('', '*'); setTimeout(say('b'));`;
  const { orders, outputs } = await racesOf(source, { args: ['--standard', '--jitter', '0'] });
  assert.deepEqual(Object.fromEntries(outputs.map((output, index) => [output, orders[index].hosts])), {
    'a | m | b': ['chromium', 'standard'],
    'a | b | m': ['firefox', 'standard'],
    'm | a | b': ['standard'],
  });
});

test('a timer waits only for earlier ones whose delay is no longer', async () => {
  assert.deepEqual(await standardOrders("setTimeout(say('a'), 50); setTimeout(say('b'), 100);"), ['a | b']);
  assert.deepEqual(await standardOrders("setTimeout(say('a'), 100); setTimeout(say('b'), 50);"), ['a | b', 'b | a']);
});

test("a worker's reply may come on either side of any timer", async () => {
  const source = "new Worker('data:,postMessage(0)').onmessage = say('reply'); setTimeout(say('timer'), 1000);";
  assert.deepEqual(await standardOrders(source), ['reply | timer', 'timer | reply']);
});

test('microtasks and priorities stay strict', async () => {
  const source = `scheduler.postTask(say('low'), { priority: 'background' });
    scheduler.postTask(say('high'), { priority: 'user-blocking' }); queueMicrotask(say('job'));`;
  assert.deepEqual(await standardOrders(source), ['job | high | low']);
});

test('the standard has its own order where browsers depart from it', async () => {
  const departures = {
    'job | error': `addEventListener('error', (event) => { event.preventDefault(); console.log('error'); });
      setTimeout(() => { queueMicrotask(say('job')); throw 1; });`,
    'newer | older': `const nodes = ['older', 'newer'].map((name) => {
        const node = document.createElement('p');
        new MutationObserver(say(name)).observe(node, { attributes: true });
        return node;
      });
      nodes[1].id = nodes[1].title = 'x'; nodes[0].id = 'y';`,
    '0 ms | 3 ms': `for (let i = 0; i < 8; i++) await new Promise((resolve) => setTimeout(resolve));
      setTimeout(say('3 ms'), 3); setTimeout(say('0 ms'));`,
  };
  for (const [expected, source] of Object.entries(departures)) {
    assert.equal(await outputOf(say + source, { host: 'standard' }), expected);
    assert.equal(await outputOf(say + source), expected.split(' | ').reverse().join(' | '));
  }
});
