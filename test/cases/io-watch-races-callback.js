// hosts: node10 node18 node
// A watcher hears of a change while the pool is still making it, so before or after the operation's own callback.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/watch-');
const watcher = fs.watch(folder, (type, name) => {
  console.log(type, name);
  setImmediate(() => console.log('immediate'));
  watcher.close();
});
fs.mkdir(folder + '/new', () => console.log('made'));
process.on('exit', () => [folder + '/new', folder].forEach((path) => fs.rmdirSync(path)));
