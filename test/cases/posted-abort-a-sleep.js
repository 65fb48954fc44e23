// hosts: node16 node18 node browser
// Cancelling a wait with an AbortController.
const sleep = (ms, signal) => new Promise((resolve, reject) => {
  const timer = setTimeout(resolve, ms);
  signal.addEventListener('abort', () => {
    console.log('listener');
    clearTimeout(timer);
    reject(signal.reason);
  }, { once: true });
});
const controller = new AbortController();
sleep(5000, controller.signal).catch((error) => console.log('rejected', error.name)).finally(() => console.log('finally'));
setTimeout(() => {
  queueMicrotask(() => console.log('microtask'));
  controller.abort();
  console.log('aborted', controller.signal.aborted);
}, 5);
