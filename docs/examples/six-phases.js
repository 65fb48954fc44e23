const net = require('node:net');
const { phase } = require('phaseloop');

const say = (what) => () => console.log(`${phase().phase}: ${what}`);

const server = net.createServer((peer) => {
  server.close();
  say('a connection')();
  setTimeout(say('a timer'), 20);
  setImmediate(say('an immediate'));
  peer.end(() => {
    say('the socket has shut down')();
    peer.destroy();
  });
  peer.on('close', say('the socket has closed'));
});
server.listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
