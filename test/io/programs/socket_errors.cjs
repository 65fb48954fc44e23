// A taken port, a reset, an idle timeout and a large write each end as they do on Linux.
const net = require('node:net');
const { once } = require('node:events');
const listen = async (handler) => {
  const server = net
    .createServer((peer) => {
      server.close();
      handler(peer);
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  return server.address().port;
};
(async () => {
  let port = await listen((peer) => peer.once('data', () => peer.resetAndDestroy()));
  const [taken] = await once(net.createServer().listen(port, '127.0.0.1'), 'error');
  console.log(taken.message.replace(port, 'PORT'));
  let client = net.connect(port, '127.0.0.1');
  client.write('x');
  console.log((await once(client, 'error'))[0].message, client.destroyed);
  console.log((await once(net.connect(port, '127.0.0.1'), 'error'))[0].message.replace(port, 'PORT'));

  port = await listen((peer) =>
    peer
      .setTimeout(20, () => {
        console.log('idle');
        peer.end();
      })
      .resume(),
  );
  client = net.connect(port, '127.0.0.1').resume();
  console.log('closed', await once(client, 'close'));

  let size = 0;
  port = await listen((peer) =>
    peer.on('data', (bytes) => {
      size += bytes.length;
    }),
  );
  client = net.connect(port, '127.0.0.1').resume();
  await once(client, 'connect');
  console.log(client.write(Buffer.alloc(8 << 20)), client.remoteAddress, client.readyState);
  await once(client, 'drain');
  await once(client.end(), 'close');
  console.log(size, client.bytesWritten);
  console.log(
    ['1.2.3.4', '1.2.3', '01.2.3.4', '::', '::ffff:1.2.3.4', '1::2::3', '1:2:3:4:5:6:7:8'].map(net.isIP).join(),
  );
})();
