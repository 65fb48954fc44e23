// hosts: node10 node18 node browser
// A read before an await and a write after it lose an update; a promise chain as a lock does not.
let balance = 0;
const fee = async (n) => n;
const deposit = async (n) => { balance += await fee(n); };
let lock = Promise.resolve();
const locked = (task) => (lock = lock.then(task));
(async () => {
  await Promise.all([deposit(10), deposit(5)]);
  console.log('unlocked', balance);
  balance = 0;
  await Promise.all([locked(() => deposit(10)), locked(() => deposit(5))]);
  console.log('locked', balance);
})();
