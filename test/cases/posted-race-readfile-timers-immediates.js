// hosts: node10 node18 node
// The usual course example: a file read among timers and immediates.
const fs = require('fs');
setTimeout(() => console.log('Timer 1 finished'), 0);
setImmediate(() => console.log('Immediate 1 finished'));
fs.readFile(__filename, () => {
  console.log('I/O finished');
  setTimeout(() => console.log('Timer 2 finished'), 0);
  setTimeout(() => console.log('Timer 3 finished'), 30);
  setImmediate(() => console.log('Immediate 2 finished'));
  process.nextTick(() => console.log('nextTick'));
});
console.log('Hello from the top-level code');
