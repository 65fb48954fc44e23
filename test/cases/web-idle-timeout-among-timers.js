// hosts: browser
requestIdleCallback(({ didTimeout }) => console.log('idle', didTimeout), { timeout: 10 });
for (const delay of [6, 14, 22]) setTimeout(() => console.log(delay), delay);
for (const end = performance.now() + 40; performance.now() < end; );
onmessage = () => console.log('message');
postMessage(0);
