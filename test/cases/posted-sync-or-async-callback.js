// hosts: node10 node18 node
// A cache that sometimes calls back at once changes its caller's order.
const fs = require('fs');
const cache = new Map();
function size(file, callback) {
  if (cache.has(file)) return callback(cache.get(file));
  fs.stat(file, (error, stats) => {
    cache.set(file, stats.size);
    callback(stats.size);
  });
}
console.log('before first');
size(__filename, () => {
  console.log('first answer');
  size(__filename, () => console.log('second answer'));
  console.log('after second');
});
console.log('after first');
