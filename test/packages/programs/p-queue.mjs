// hosts: node
// Priorities, a limit of two, and the events of a queue that empties.
import { setImmediate as turn } from 'node:timers/promises';
import PQueue from 'p-queue';

const queue = new PQueue({ concurrency: 2 });
for (const event of ['active', 'next', 'empty', 'idle']) queue.addEventListener(event, () => console.log(event, queue.size));
const task = (name, turns) => async () => {
  console.log('start', name);
  for (let left = turns; left > 0; left--) await turn();
  if (name === 'c') throw new Error('c failed');
  return name;
};
for (const [name, turns, priority] of [['a', 3, 0], ['b', 1, 0], ['c', 0, 0], ['d', 2, 5]]) {
  queue.add(task(name, turns), { priority }).then(console.log, (error) => console.log(error.message));
}
process.nextTick(() => console.log('tick'));
await queue.onIdle();
console.log('all done');
