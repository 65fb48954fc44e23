const count = 1_000_000;
const timers = [];
for (let i = 0; i < count; i++) timers.push(setTimeout(() => console.log('never'), 60_000 + i));
for (const timer of timers) clearTimeout(timer);
console.log(timers.length);
