// hosts: node10 node18 node browser
// The best-known interview puzzle; where "async1 end" lands depends on what await costs.
async function async1() {
  console.log('async1 start');
  await async2();
  console.log('async1 end');
}
async function async2() {
  console.log('async2');
}
console.log('script start');
setTimeout(function () { console.log('setTimeout'); }, 0);
async1();
new Promise(function (resolve) {
  console.log('promise1');
  resolve();
}).then(function () { console.log('promise2'); });
console.log('script end');
