// hosts: node10 node18 node
// Timers and immediates set from each other's callbacks.
setTimeout(() => {
  console.log('outer timeout');
  setTimeout(() => console.log('inner timeout'), 0);
  setImmediate(() => {
    console.log('inner immediate');
    setImmediate(() => console.log('nested immediate'));
  });
}, 5);
