// hosts: browser
// A continuation of normal priority goes ahead of a user-visible task, and a background one behind it.
async function report(name) {
  let overtaken = false;
  const task = scheduler.postTask(() => (overtaken = true));
  await scheduler.yield();
  console.log(name, overtaken ? 'inherits' : 'does not inherit');
  await task;
}
const inBackground = (callback) => scheduler.postTask(callback, { priority: 'background' });
const sleep = () => new Promise((resolve) => setTimeout(resolve));
const from = (start, name) => new Promise((resolve) => start(() => resolve(report(name))));
let release;
const outside = new Promise((resolve) => (release = resolve)).then(() => report('a reaction added outside'));
inBackground(async () => {
  await sleep();
  await report('await');
  await sleep().then(() => report('then'));
  await from(queueMicrotask, 'queueMicrotask');
  await from(setTimeout, 'a timer');
  await from((callback) => scheduler.postTask(callback), 'another task');
  await from((callback) => {
    onmessage = callback;
    postMessage(0);
  }, 'a message');
  release();
  await outside;
  await report('the task, still,');
});
