// hosts: node
// The callback queue starts work at once; the promise queue settles through jobs.
const fastq = require('fastq');

const callbacks = fastq((item, done) => {
  console.log('work', item);
  (item % 2 ? setImmediate : process.nextTick)(done, null, item * 2);
}, 2);
callbacks.saturated = () => console.log('saturated');
callbacks.drain = () => console.log('drain');
for (const item of [1, 2, 3, 4]) callbacks.push(item, (_, result) => console.log('result', result));

const promises = fastq.promise(async (letter) => letter.toUpperCase(), 1);
for (const letter of 'ab') promises.push(letter).then(console.log);
promises.drained().then(() => console.log('drained'));
