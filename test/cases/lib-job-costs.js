// hosts: node18 node
// How many jobs, and how many drains, pass before the promise of each library call settles.
const assert = require('assert');
const events = require('events');
const readline = require('readline');
const timers = require('timers/promises');
const util = require('util');
const { Readable, Writable, promises: streams } = require('stream');
const consumers = require('stream/consumers');

const sink = () => new Writable({ objectMode: true, write: (chunk, encoding, done) => done() });
const drain = async (iterable) => { for await (const item of iterable); };
const emitting = (listen) => {
  const emitter = new events();
  const promise = listen(emitter);
  emitter.emit('go');
  return promise;
};
const aborting = (start) => {
  const controller = new AbortController();
  const promise = start(controller.signal);
  controller.abort();
  return promise;
};
const calls = {
  'events.once': () => emitting((emitter) => events.once(emitter, 'go')),
  'events.once, aborted': () => aborting((signal) => events.once(new events(), 'go', { signal })),
  'events.on': () => emitting((emitter) => events.on(emitter, 'go').next()),
  'setImmediate, aborted': () => aborting((signal) => timers.setImmediate(0, { signal })),
  'setInterval, aborted': () => aborting((signal) => timers.setInterval(50, 0, { signal }).next()),
  'util.aborted': () => aborting((signal) => util.aborted(signal, {})),
  'util.promisify': () => util.promisify((done) => done())(),
  'assert.rejects': () => assert.rejects(Promise.reject(new Error())),
  'assert.doesNotReject': () => assert.doesNotReject(async () => {}),
  'for await': () => drain(Readable.from(['a', 'b'])),
  'toArray': () => Readable.from(['a', 'b']).toArray(),
  'map': () => Readable.from(['a', 'b']).map((x) => x).toArray(),
  'filter': () => Readable.from(['a', 'b']).filter(async (x) => x).toArray(),
  'forEach': () => Readable.from(['a', 'b']).forEach(() => {}),
  'reduce': () => Readable.from(['a', 'b']).reduce((x, y) => x + y),
  'take': () => Readable.from(['a', 'b']).take(1).toArray(),
  'pipeline': () => streams.pipeline(Readable.from(['a']), sink()),
  'pipeline of generators': () => streams.pipeline(['a'], async function* (source) { yield* source; }, sink()),
  'pipeline into a function': () => streams.pipeline(Readable.from(['a']), drain),
  'finished': () => streams.finished(sink().end()),
  'consumers.text': () => consumers.text(Readable.from(['a', 'b'])),
  'consumers.json': () => consumers.json(Readable.from(['1'])),
  'readline': () => drain(readline.createInterface({ input: Readable.from(['a\nb\n']) })),
};

// Counts up to 40 jobs in each drain, and starts each new drain from a tick.
function measure([[name, call], ...rest]) {
  let [drains, jobs, settled] = [0, 0, false];
  const done = () => {
    settled = true;
    console.log(`${name}: drain ${drains}, job ${jobs}`);
    if (rest.length > 0) setImmediate(measure, rest);
  };
  const count = () => {
    if (settled) return;
    if (++jobs < 40) queueMicrotask(count);
    else if (drains < 20) process.nextTick(() => { drains++; jobs = 0; queueMicrotask(count); });
  };
  queueMicrotask(count);
  call().then(done, done);
}
setImmediate(measure, Object.entries(calls));
