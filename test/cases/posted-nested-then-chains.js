// hosts: node10 node18 node browser
// Inner chains that are not returned interleave with the outer one.
new Promise((resolve) => {
  console.log('outer promise');
  resolve();
}).then(() => {
  console.log('outer then 1');
  new Promise((resolve) => {
    console.log('inner promise');
    resolve();
  }).then(() => console.log('inner then 1')).then(() => console.log('inner then 2'));
}).then(() => console.log('outer then 2')).then(() => console.log('outer then 3'));
new Promise((resolve) => resolve(Promise.resolve())).then(() => console.log('resolved with a promise'));
