// hosts: browser
// Aborting rejects a pending fetch with a job, and the signal's listeners run first.
const controller = new AbortController();
controller.signal.onabort = () => console.log('abort event');
fetch('data:,x', { signal: controller.signal }).then(() => console.log('response'), error => console.log('rejected', error.name));
setTimeout(() => console.log('timer'));
controller.abort();
Promise.resolve().then(() => console.log('job'));
console.log('script ends');
