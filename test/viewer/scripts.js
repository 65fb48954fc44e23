// Scripts whose line numbers the tests of the pages name.

export const twoDifferences = `setTimeout(() => {
  console.log('timer a');
  Promise.resolve().then(() => console.log('then a'));
}, 1);
setTimeout(() => {
  console.log('timer b');
  Promise.resolve().then(() => console.log('then b'));
}, 0);
(async () => {
  await Promise.resolve();
  console.log('await');
})();
Promise.resolve()
  .then(() => console.log('then 1'))
  .then(() => console.log('then 2'));
`;

export const severalCauses = `const fs = require('fs');
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
fs.readFile(__filename, () => console.log('read'));
fs.stat(__filename, () => console.log('stat'));
`;

export const manyOrders = `for (const name of 'abcd') require('fs').stat('.', () => console.log(name));
setTimeout(() => console.log('timeout'), 1);
`;

export const timeoutOrImmediate = `setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
`;
