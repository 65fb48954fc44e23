setTimeout(() => Promise.resolve().then(() => console.log('job')), 1);
setTimeout(() => console.log('second timer'), 2);
for (const start = Date.now(); Date.now() - start < 10; );
