// Back-pressure, 100-continue, trailers, bad requests, pipelining and upgrades behave as Node's do.
const { once } = require('node:events');
const http = require('node:http');
const net = require('node:net');
const { Readable } = require('node:stream');
const { text } = require('node:stream/consumers');

const routes = {
  '/large': (_, response) => Readable.from(Array(40).fill('x'.repeat(100000))).pipe(response),
  '/echo': (request, response) => request.pipe(response),
  '/trailer': (_, response) => {
    response.setHeader('Trailer', 'a').addTrailers({ a: '1' });
    response.end('x');
  },
};
const server = http.createServer((request, response) => {
  response.sendDate = false;
  routes[request.url](request, response);
});
server.on('upgrade', (_, socket, rest) => {
  socket.end(`HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\nafter ${rest.length}`);
});

server.listen(0, '127.0.0.1', async () => {
  const { port } = server.address();
  const request = (path, options) => http.request({ host: '127.0.0.1', port, path, ...options });
  const responseTo = async (sent) => (await once(sent, 'response'))[0];
  const raw = async (bytes) => JSON.stringify(await text(net.connect(port, '127.0.0.1').end(bytes)));

  console.log((await text(await responseTo(request('/large').end()))).length);

  const upload = request('/echo', { method: 'PUT', headers: { expect: '100-continue' } });
  upload.on('continue', () => upload.end('continued'));
  console.log(await text(await responseTo(upload)));

  const trailed = await responseTo(request('/trailer').end());
  console.log(await text(trailed), trailed.trailers, trailed.headers);

  const [, socket, rest] = await once(
    request('/', { headers: { connection: 'upgrade', upgrade: 'x' } }).end(),
    'upgrade',
  );
  console.log(rest + (await text(socket)));

  console.log(await raw('garbage\r\n\r\n'));
  console.log(await raw('GET /trailer HTTP/1.1\r\nHost: a\r\n\r\n'.repeat(2)));
  server.close();
});
