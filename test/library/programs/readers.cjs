const readline = require('node:readline');
const { Readable, Writable, PassThrough } = require('node:stream');
const { json, text } = require('node:stream/consumers');
const { pipeline } = require('node:stream/promises');
const channels = require('node:diagnostics_channel');

async function main() {
  for await (const line of readline.createInterface({ input: Readable.from(['a\r', '\nb\n\nc']) })) console.log([line]);
  const input = new PassThrough();
  const prompter = readline.promises.createInterface({ input, output: process.stdout });
  setImmediate(() => input.write('yes\n'));
  console.log(await prompter.question('ready? '));
  prompter.close();

  console.log(
    await json(Readable.from(['{"a":', '1}'])),
    await Readable.from([1, 2, 3])
      .map((n) => n * 2)
      .toArray(),
  );
  const web = Readable.toWeb(Readable.from([Buffer.from('é')], { objectMode: false })).pipeThrough(
    new TextDecoderStream(),
  );
  console.log(await text(Readable.fromWeb(web)));
  const failing = new Writable({ write: (_chunk, _encoding, done) => done(new Error('full')) });
  await pipeline(Readable.from('a'), failing).catch((error) => console.log(error.message));
  new PassThrough()
    .end()
    .on('error', ({ name, code, message }) => console.log(name, code, message))
    .write('late');

  const tracing = channels.tracingChannel('work');
  tracing.subscribe({ start: () => console.log('start'), asyncEnd: ({ result }) => console.log(result) });
  await tracing.tracePromise(async () => 'result');
  new PerformanceObserver((list) =>
    console.log(list.getEntries().map(({ name, duration }) => [name, duration])),
  ).observe({ type: 'measure' });
  performance.mark('from', { startTime: 1 });
  performance.measure('span', { start: 'from', end: 4 });
}
main();
