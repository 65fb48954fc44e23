import assert from 'node:assert/strict';
import { test } from 'node:test';
import { outputOf, runPage } from './page.js';

const withWorker = (source, args = []) => ({ files: { 'worker.js': source }, args });
const start = "const worker = new Worker('worker.js');";

test('a worker that computes leaves the page free', async () => {
  const source = `${start} let ticks = 0;
    const interval = setInterval(() => ticks++, 100);
    worker.onmessage = () => { clearInterval(interval); console.log(ticks > 3); };`;
  assert.equal(await outputOf(source, withWorker('for (let i = 0; i < 1e9; i++); postMessage(0);')), 'true');
});

test('terminate ends a worker in an endless loop', async () => {
  const source = `${start} worker.onmessage = () => { worker.terminate(); console.log('ended'); };`;
  assert.equal(await outputOf(source, withWorker('postMessage(0); for (;;);')), 'ended');
});

test('messages keep their types and cycles, and a transferred buffer is emptied', async () => {
  const source = `${start}
    const sent = { map: new Map([[1n, new Date(0)]]), error: new RangeError('far'), bytes: new Uint8Array([7]) };
    sent.self = sent;
    worker.postMessage(sent, [sent.bytes.buffer]);
    worker.onmessage = ({ data }) =>
      console.log(data.self === data, data.map.get(1n).getTime(), data.error instanceof RangeError, data.bytes[0], sent.bytes.length);
    try { worker.postMessage(() => {}); } catch (error) { console.log(error.name); }`;
  const output = await outputOf(source, withWorker('onmessage = ({ data }) => postMessage(data);'));
  assert.equal(output, 'DataCloneError | true 0 true 7 0');
});

test("a hidden page does not slow its worker's timers", async () => {
  const source = `${start} worker.onmessage = () => console.log(performance.now() < 100);`;
  assert.equal(await outputOf(source, withWorker('setTimeout(() => postMessage(0), 10);', ['--hidden'])), 'true');
});

test("a worker's error that nothing cancels reaches standard error", async () => {
  const { output, stderr } = await runPage(
    `${start} worker.onerror = (event) => console.log(event.lineno);`,
    withWorker('\nnull.x'),
  );
  assert.equal(output, '2');
  assert.match(stderr, /worker\.js:2.*TypeError/s);
});
