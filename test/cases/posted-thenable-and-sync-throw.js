// hosts: node10 node18 node browser
// Thenables, a throw in an executor, and a second resolve.
const thenable = { then(resolve) { console.log('then called'); resolve('from thenable'); } };
(async () => console.log(await thenable))();
new Promise((resolve, reject) => {
  resolve('first');
  reject(new Error('ignored'));
  resolve('second');
  console.log('executor goes on');
}).then(console.log);
new Promise(() => { throw new Error('thrown'); }).catch((error) => console.log(error.message));
new Promise(() => console.log('never settles')).then(() => console.log('never'));
console.log('end');
