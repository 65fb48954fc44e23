// hosts: node16 node18 node
// "nextTick runs after my promise since I switched to import."
import { nextTick } from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
nextTick(() => console.log('nextTick'));
Promise.resolve().then(() => console.log('promise'));
queueMicrotask(() => console.log('queueMicrotask'));
console.log('before await');
console.log(await sleep(5, 'slept'));
nextTick(() => console.log('nextTick 2'));
await 0;
console.log('end');
