// hosts: browser
scheduler.postTask(() => console.log('task'), { delay: 10 });
AbortSignal.timeout(22).onabort = () => console.log('abort');
for (const delay of [6, 14, 26]) setTimeout(() => console.log(delay), delay);
for (const end = performance.now() + 40; performance.now() < end; );
