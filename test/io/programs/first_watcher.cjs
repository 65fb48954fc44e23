// A loop's first watcher joins poll only when that begins, and so behind a port that got its message later.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/watch-');
const watcher = fs.watch(folder, () => {
  console.log('watcher');
  watcher.close();
});
fs.rmdirSync(folder);
const { port1, port2 } = new MessageChannel();
port1.on('message', () => {
  console.log('message');
  port1.close();
});
port2.postMessage(0);
