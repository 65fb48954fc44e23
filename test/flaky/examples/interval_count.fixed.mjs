// Counts an interval's runs during a sleep. After https://github.com/nodejs/node/issues/37226
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setInterval } from 'node:timers/promises';

test('the interval runs at least three times', async () => {
  const stop = new AbortController();
  let runs = 0;
  const counting = (async () => {
    for await (const _ of setInterval(10, undefined, { signal: stop.signal })) if (++runs === 3) stop.abort();
  })();
  await assert.rejects(counting, { name: 'AbortError' });
  assert.ok(runs >= 3, 'too few runs');
});
