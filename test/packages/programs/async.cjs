// hosts: node
// A queue, a cargo and a dependency graph side by side.
const async = require('async');

const later = (name, value) => (done) => setImmediate(() => done(console.log(name), value));
const queue = async.queue((item, done) => later(`queue ${item}`)(done), 2);
queue.drain(() => console.log('drained'));
queue.push([1, 2, 3]);
async.cargo((items, done) => later(`cargo ${items}`)(done), 2).push(['x', 'y', 'z']);
const sum = async ({ left, right }) => left + right;
async.auto({ left: later('left', 1), right: later('right', 2), sum: ['left', 'right', sum] }, (error, all) => {
  console.log('auto', error, all);
});
async.mapLimit([1, 2, 3], 2, async (value) => value * 2).then((doubled) => console.log('mapped', doubled));
async.nextTick(() => console.log('tick'));
