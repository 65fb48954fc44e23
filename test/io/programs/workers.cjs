// What passes between threads. Each part runs in a worker of its own, one after another.
const { once } = require('node:events');
const threads = require('node:worker_threads');

const { parentPort, workerData, Worker } = threads;

const inWorker = {
  echo: () => parentPort.once('message', (value) => parentPort.postMessage(value)),
  facts() {
    process.env.ONLY_HERE = 1;
    const { isMainThread, threadId, getEnvironmentData } = threads;
    parentPort.postMessage([isMainThread, threadId, process.argv.slice(2), Object.entries(process.env).sort(), getEnvironmentData('k')]);
  },
  port({ port }) {
    port.once('message', (value) => {
      port.postMessage(`${value} and back`);
      parentPort.postMessage(port, [port]);
    });
  },
  nested: () => start('echo').on('message', (value) => process.exit(value)).postMessage(5),
  streams: () => process.stdin.on('data', (bytes) => process.stdout.write(bytes.reverse())),
  spin() {
    parentPort.postMessage('spinning');
    for (;;);
  },
  waiter({ cells }) {
    Atomics.store(cells, 1, 1);
    Atomics.notify(cells, 1);
    Atomics.wait(cells, 0, 0);
    parentPort.postMessage(Atomics.load(cells, 0));
  },
  reject: () => Promise.reject({ plain: true }),
};

function start(part, data, options) {
  return new Worker(__filename, { workerData: { part, ...data }, ...options });
}

const next = async (emitter, name = 'message') => (await once(emitter, name))[0];

async function main() {
  const cycle = { map: new Map([[1n, new Set([new Date(0)])]]), text: '\ud800', error: new RangeError('r').message };
  const echo = start('echo');
  echo.postMessage([Object.assign(cycle, { cycle }), /a/g, -0, new Float32Array([1, 2, 3]).subarray(1), undefined]);
  console.log(await next(echo));

  threads.setEnvironmentData('k', [1]);
  console.log(await next(start('facts', {}, { argv: [1], env: { GIVEN: 2 } })), process.env.ONLY_HERE);

  const { port1, port2 } = new MessageChannel();
  port1.postMessage('there');
  const returned = await next(start('port', { port: port2 }, { transferList: [port2] }));
  console.log(await next(port1));
  returned.postMessage('still joined');
  console.log(await next(port1));
  returned.close();

  console.log('nested', await next(start('nested'), 'exit'));

  const streams = start('streams', {}, { stdin: true, stdout: true });
  streams.stdin.end('olleh');
  console.log(`${await next(streams.stdout, 'data')}`);

  const cells = new Int32Array(new SharedArrayBuffer(8));
  const spinner = start('spin', { cells });
  console.log(await next(spinner), await spinner.terminate(), spinner.threadId);

  const waiter = start('waiter', { cells });
  await once(waiter, 'online');
  await new Promise((resolve) => setTimeout(resolve, 5));
  Atomics.store(cells, 0, 42);
  Atomics.notify(cells, 0);
  console.log(await next(waiter));

  console.log(await next(start('reject'), 'error').then(({ code }) => code));
  console.log((await next(new Worker('./absent.js'), 'error')).code);
  console.log(await next(new Worker(new URL('data:text/javascript,process.exitCode = await 3')), 'exit'));
  start('echo').unref();
}

if (threads.isMainThread) main();
else inWorker[workerData.part](workerData);
