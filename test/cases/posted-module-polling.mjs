// hosts: node16 node18 node
// Polling with the promise form of setInterval until a job is done.
import { setInterval, setImmediate } from 'node:timers/promises';
let done = false;
setTimeout(() => { done = true; console.log('job done'); }, 50);
let polls = 0;
for await (const label of setInterval(20, 'poll')) {
  console.log(label, ++polls);
  if (done) break;
}
await setImmediate();
console.log('finished');
