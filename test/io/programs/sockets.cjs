// Local sockets, half-open connections, datagrams and transferred ports behave as Node's do.
const dgram = require('node:dgram');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');

async function localSocket() {
  const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/phaseloop-`);
  const server = net.createServer((peer) => peer.end('hi')).listen(`${folder}/socket`);
  await once(server, 'listening');
  for await (const text of net.connect(server.address()).setEncoding('utf8')) console.log(text);
  await once(server.close(), 'close');
  console.log((await once(net.connect(`${folder}/socket`), 'error'))[0].code);
  fs.rmSync(folder, { recursive: true });
}

async function halfOpen() {
  const answerLate = (peer) => peer.on('end', () => setTimeout(() => peer.end('late'), 5)).resume();
  const server = net.createServer({ allowHalfOpen: true }, answerLate).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = net.connect({ port: server.address().port, family: 4 }).end();
  console.log(`${await once(client, 'data')}`);
  await once(client, 'close');
  console.log((await new Promise((resolve) => client.write('x', resolve))).code);
  server.close();
}

async function datagrams() {
  const [receiver, sender] = [dgram.createSocket('udp4'), dgram.createSocket('udp4')];
  await once(receiver.bind(0, '127.0.0.1'), 'listening');
  await once(sender.bind(0, '127.0.0.1'), 'listening');
  sender.send(['a', 'b'], receiver.address().port, '127.0.0.1', console.log);
  const [bytes, { address, family, size }] = await once(receiver, 'message');
  console.log(bytes, address, family, size);
  sender.connect(receiver.address().port, () => sender.send('c'));
  console.log(`${(await once(receiver, 'message'))[0]}`);
  receiver.close();
  sender.close();
}

async function transferredPort() {
  const [outer, inner] = [new MessageChannel(), new MessageChannel()];
  inner.port1.postMessage('queued before the move');
  outer.port2.postMessage(inner.port2, [inner.port2]);
  const moved = await new Promise((resolve) => outer.port1.once('message', resolve));
  console.log(await new Promise((resolve) => moved.once('message', resolve)));
}

localSocket().then(halfOpen).then(datagrams).then(transferredPort);
