// hosts: node10 node18 node
// Seeded stream programs, one to a line, with a ruler of ticks (t) and jobs (j) that shows when each event comes.
const { Readable, Writable, Transform, PassThrough, pipeline, finished } = require('stream');
const [first = 1, count = 24] = process.argv.slice(2).map(Number);

function scenario(seed, log) {
  let state = seed * 7919;
  const below = (n) => ((state = (state * 48271) % 2147483647) >> 4) % n;
  const pick = (...choices) => choices[below(choices.length)];
  const timing = () => pick((f) => f(), (f) => f(), process.nextTick, (f) => Promise.resolve().then(() => f()), setImmediate);
  const objectMode = below(2) === 0;
  const options = (rest) => ({ objectMode, highWaterMark: pick(1, 2, 16), ...rest });
  const failure = () => (below(14) === 0 ? new Error('x') : undefined);
  const watch = (name, stream) => {
    for (const event of ['end', 'finish', 'close', 'error', 'drain']) stream.on(event, () => log(name + event));
    return stream;
  };

  function source() {
    const items = ['a', 'b', 'c', 'd'].slice(below(5));
    if (Readable.from && below(4) === 0) {
      return watch('F', Readable.from(below(2) ? items : (async function* () { yield* items; })()));
    }
    const later = timing();
    const error = failure();
    const stream = new Readable(options({
      read() { later(() => (items.length === 0 && error ? stream.destroy(error) : stream.push(items.shift() || null))); },
    }));
    return watch('R', stream);
  }

  function sink() {
    const [later, atEnd, error] = [timing(), timing(), failure()];
    return watch('W', new Writable(options({
      write(chunk, _, done) { log('w' + chunk); later(() => done(error)); },
      final: pick(undefined, (done) => { log('final'); atEnd(done); }),
    })));
  }

  function middle() {
    const [later, error] = [timing(), failure()];
    if (below(3) === 0) return watch('P', new PassThrough(options()));
    return watch('T', new Transform(options({
      transform(chunk, _, done) { log('m' + chunk); later(() => done(error, chunk)); },
      flush: pick(undefined, (done) => later(done)),
    })));
  }

  const consume = (stream) => pick(
    () => stream.on('data', (chunk) => log('d' + chunk)),
    () => stream.on('readable', () => log('r' + stream.read())),
    () => stream.pipe(sink()),
    () => pipeline(stream, sink(), (error) => log(error ? 'failed' : 'done')),
    () => pipeline(stream, middle(), sink(), (error) => log(error ? 'failed' : 'done')),
    () => finished(stream.resume(), () => log('finished')),
    async () => {
      const last = pick('b', 'z');
      try {
        for await (const chunk of stream) { log('i' + chunk); if (String(chunk) === last) break; }
        log('looped');
      } catch (error) { log('threw'); }
    },
  )();

  function feed(stream) {
    for (const chunk of ['a', 'b', 'c'].slice(below(4))) log('' + stream.write(chunk, pick(undefined, () => log('cb' + chunk))));
    timing()(pick(() => stream.end(), () => stream.end(() => log('ended')), () => stream.end('e'), () => stream.destroy()));
    return stream;
  }

  pick(() => consume(source()), () => consume(source().pipe(middle())), () => feed(sink()), () => consume(feed(middle())))();
  const ruler = (mark, queue, n) => n > 0 && queue(() => { log(mark); ruler(mark, queue, n - 1); });
  ruler('t', process.nextTick, 8);
  ruler('j', (f) => Promise.resolve().then(f), 12);
}

function run(seed) {
  const events = [];
  scenario(seed, (event) => events.push(event));
  const wait = (turns) => setImmediate(() => {
    if (turns > 0) return wait(turns - 1);
    console.log(seed + ' ' + events.join(' '));
    if (seed + 1 < first + count) run(seed + 1);
  });
  wait(16);
}
process.on('warning', () => {});
run(first);
