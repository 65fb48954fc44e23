// hosts: browser
setTimeout(() => {
  console.log('first timer');
  scheduler.postTask(() => console.log('task'));
}, 1);
setTimeout(() => console.log('second timer'), 1);
for (const end = performance.now() + 10; performance.now() < end; );
