// hosts: node10 node18 node
// The kernel drops an event that repeats the last unread one, and libuv calls any event of a directory a rename.
const fs = require('fs');
process.chdir(fs.mkdtempSync(require('os').tmpdir() + '/watch-'));
const watcher = fs.watch('.', (type, name) => console.log(type, name));
watcher.on('close', () => console.log('close'));
fs.writeFileSync('a', '1');
fs.appendFileSync('a', '2');
fs.renameSync('a', 'b');
fs.mkdirSync('folder');
fs.chmodSync('folder', 0o700);
fs.rmdirSync('folder');
fs.unlinkSync('b');
setImmediate(() => {
  console.log('immediate');
  watcher.close();
  fs.rmdirSync(process.cwd());
});
