// What Node does not document, but packages on npm count on.
const crypto = require('node:crypto');
const fs = require('node:fs');
const http = require('node:http');
const net = require('node:net');
const zlib = require('node:zlib');
const show = require('./show.cjs');

const ourSymbols = (object) => Object.getOwnPropertySymbols({ ...object }).filter((key) => /^Symbol\((state|output|settings|digestState)\)/.test(String(key)));

show(
  () => [new net.createServer() instanceof net.Server, new http.createServer() instanceof http.Server],
  () => [new zlib.createGzip() instanceof zlib.Gzip, new fs.createReadStream(__filename).destroy() instanceof fs.ReadStream],
  () => [zlib.Gzip().constructor === zlib.Gzip, zlib.Inflate.name, crypto.Hash('md5') instanceof crypto.Hash],
  () => [new crypto.createHash('md5').digest('hex'), crypto.Hmac('md5', 'key').digest('hex')],
  () => [http.createServer(), new net.Socket(), new http.OutgoingMessage(), crypto.createHash('md5')].flatMap(ourSymbols),
  () => ['_isBuffer' in Buffer.alloc(0), http.METHODS.length, http.METHODS.includes('QUERY'), http.maxHeaderSize],
);

async function resetForgetsEarlierInput() {
  const deflate = zlib.createDeflateRaw();
  const compress = () => new Promise((done) => deflate.write('abcabcabc', () => deflate.flush(zlib.constants.Z_SYNC_FLUSH, () => done(deflate.read()))));
  const [first, second] = [await compress(), await compress()];
  deflate.reset();
  console.log(first.equals(second), first.equals(await compress()), Boolean(deflate._handle), deflate.destroy()._handle);
}

async function serverLimitsHeads() {
  const server = http.createServer((request, response) => {
    console.log(request.method, server._connections, request.client === request.socket, Boolean(request.socket._handle), response._headerSent);
    response.writeHead(Number(request.headers.status ?? 200)).end();
  });
  await new Promise((done) => server.listen(0, '127.0.0.1', done));
  const statusOf = (options) => new Promise((done) => http.get({ ...server.address(), host: '127.0.0.1', agent: false, ...options }, (response) => done(response.resume().statusCode)));
  console.log(await statusOf({ method: 'QUERY' }), await statusOf({ headers: { long: 'x'.repeat(20_000) } }));
  console.log(await statusOf({ headers: { forgotten: Date.now } }), await statusOf({ headers: { status: 101 } }));
  console.log(Boolean(server._handle), server.close()._handle);
}

resetForgetsEarlierInput().then(serverLimitsHeads);
