// hosts: browser
// Chromium queues a zero timer at once, ahead of one that fell due earlier in the same task; Firefox goes by deadline.
setTimeout(() => console.log('5 ms'), 5);
for (const end = performance.now() + 20; performance.now() < end;);
setTimeout(() => console.log('0 ms'), 0);
