// hosts: node10 node18 node
// The same puzzle as Node interviews set it, with a tick, an immediate and a second timer.
async function async1() {
  console.log('async1 start');
  await async2();
  console.log('async1 end');
}
async function async2() { console.log('async2'); }
console.log('script start');
setTimeout(() => console.log('setTimeout0'), 0);
setTimeout(() => console.log('setTimeout30'), 30);
setImmediate(() => console.log('setImmediate'));
process.nextTick(() => console.log('nextTick'));
async1();
new Promise((resolve) => {
  console.log('promise1');
  resolve();
  console.log('promise2');
}).then(() => console.log('promise3'));
console.log('script end');
