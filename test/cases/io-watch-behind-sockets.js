// hosts: node10 node18 node
// libuv registers new descriptors in the order in which they were opened, and a watcher's is one of them.
const fs = require('fs');
const dgram = require('dgram');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/watch-');
const socket = dgram.createSocket('udp4');
socket.on('message', () => {
  console.log('datagram');
  socket.close();
});
socket.bind(0, '127.0.0.1', () => {
  socket.send('x', socket.address().port, '127.0.0.1');
  const watcher = fs.watch(folder, () => {
    console.log('watcher');
    watcher.close();
  });
  fs.rmdirSync(folder);
});
