// hosts: node10 node18 node
// "try/catch does not catch my error", and the process dies.
process.on('exit', (code) => console.log('exit', code));
try {
  setTimeout(() => { throw new Error('from the timer'); }, 5);
} catch (error) {
  console.log('never');
}
setTimeout(() => console.log('too late'), 40);
console.log('scheduled');
