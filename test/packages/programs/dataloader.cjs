// hosts: node
// A batch is dispatched by a tick that a job queues, so it takes in the loads of later jobs but not of later turns.
const DataLoader = require('dataloader');

const loader = new DataLoader(async (keys) => {
  console.log('batch', keys.join());
  return keys.map((key) => (key === 3 ? new Error('no 3') : key * 10));
});
const load = (key) => loader.load(key).then(console.log, (error) => console.log(error.message));
load(1).then(() => load(5));
load(1);
process.nextTick(load, 2);
Promise.resolve()
  .then(() => load(3))
  .then(() => load(6));
queueMicrotask(() => process.nextTick(load, 7));
setImmediate(load, 4);
