// hosts: browser
const controller = new TaskController({ priority: 'background' });
const sleep = () => new Promise((resolve) => setTimeout(resolve));
async function task() {
  await sleep();
  controller.setPriority('user-blocking');
  scheduler.postTask(() => console.log('user-blocking task'), { priority: 'user-blocking' });
  await scheduler.yield();
  console.log('continuation');
  await sleep();
  controller.signal.onabort = () => queueMicrotask(() => console.log('job of the listener'));
  scheduler.yield().catch((error) => console.log('waiting', error.name));
  controller.abort();
  await scheduler.yield();
}
scheduler.postTask(task, { signal: controller.signal }).catch((error) => console.log('later', error.name));
