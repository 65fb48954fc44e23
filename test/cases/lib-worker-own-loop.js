// hosts: node12 node14 node16 node18 node
// A worker's script runs in a poll phase of its own loop, so its immediate always comes before its timer.
const { Worker } = require('worker_threads');
const source = `
  const order = [];
  setTimeout(() => require('worker_threads').parentPort.postMessage([...order, 'timeout'].join(' ')), 0);
  setImmediate(() => order.push('immediate'));
  Promise.resolve().then(() => order.push('job'));
  process.nextTick(() => order.push('tick'));`;
new Worker(source, { eval: true })
  .on('message', (order) => console.log(order))
  .on('exit', (code) => console.log('exit', code));
console.log('main');
