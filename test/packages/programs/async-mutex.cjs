// hosts: node
// A mutex keeps a read and a write together, and a waiter can time out.
const { Mutex, Semaphore, withTimeout } = require('async-mutex');

const mutex = new Mutex();
let balance = 0;
const deposit = (amount) =>
  mutex.runExclusive(async () => {
    const before = balance;
    await new Promise(setImmediate);
    balance = before + amount;
    console.log('balance', balance);
  });
Promise.all([1, 2, 3].map(deposit)).then(async () => {
  await mutex.acquire();
  await withTimeout(mutex, 10).acquire().catch((error) => console.log(error.message));
});
const semaphore = new Semaphore(2);
for (const name of 'abc') semaphore.runExclusive(async (free) => console.log(name, free));
