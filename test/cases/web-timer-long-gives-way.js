// hosts: browser
setTimeout(() => console.log('long'), 32);
for (const end = performance.now() + 8; performance.now() < end; );
setTimeout(() => console.log('short, due 4 ms later'), 28);
