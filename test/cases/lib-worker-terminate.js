// hosts: node12 node14 node16 node18 node
// terminate ends a worker that is waiting for messages, and its exit listeners do not run.
const { Worker } = require('worker_threads');
const source = `
  const { parentPort } = require('worker_threads');
  process.on('exit', () => parentPort.postMessage('exit listener'));
  parentPort.on('message', (number) => parentPort.postMessage(number + 1));`;
const worker = new Worker(source, { eval: true });
worker.on('message', (message) => {
  console.log(message);
  worker.terminate().then((code) => console.log('terminated', code));
});
worker.on('exit', (code) => console.log('exit', code));
worker.postMessage(1);
