// hosts: node10 node18 node browser
// Which handlers of a chain run after a throw, and with what value.
Promise.resolve(1)
  .then((x) => { console.log(x); return x + 1; })
  .then((x) => { console.log(x); throw new Error('boom'); })
  .then(() => console.log('skipped'))
  .catch((error) => { console.log('caught', error.message); return 10; })
  .finally(() => { console.log('finally'); return 99; })
  .then((x) => console.log('after finally', x));
Promise.reject(new Error('first'))
  .then(null, (error) => { console.log('second argument', error.message); throw new TypeError('again'); })
  .finally(() => console.log('cleanup'))
  .catch((error) => console.log(error.name));
Promise.resolve('value').then(2).then(Promise.resolve(3)).then(console.log);
