// hosts: node10 node18 node
// Three ways for a zlib stream to stop: it ends, it is closed, or it fails.
const zlib = require('zlib');

function watched(name, stream) {
  for (const event of ['data', 'finish', 'end', 'error', 'close']) {
    stream.on(event, () => {
      console.log(name, event);
      process.nextTick(() => console.log('tick'));
    });
  }
  return stream;
}

const fail = () => watched('failing', zlib.createGunzip()).end('this is not gzip');
function close() {
  watched('closed', zlib.createGzip()).close(() => {
    console.log('close calls back');
    setImmediate(fail);
  });
}
watched('ending', zlib.createGzip())
  .on('end', () => setImmediate(close))
  .end('abc');
