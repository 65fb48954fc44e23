// hosts: browser
// A loop that yields resumes ahead of timers and messages that were waiting already.
onmessage = () => console.log('message');
setTimeout(() => console.log('timer'));
postMessage('', '*');
(async () => {
  for (let step = 1; step <= 3; step++) {
    console.log('step', step);
    await scheduler.yield();
  }
})();
