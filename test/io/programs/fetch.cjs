// fetch posts, follows a redirect, inflates, streams, aborts and fails as Node's does.
const server = require('node:http').createServer(async (req, res) => {
  let body = '';
  for await (const chunk of req) body += chunk;
  if (req.url === '/moved') res.writeHead(302, { location: '/echo' }).end();
  if (req.url === '/echo') res.end(JSON.stringify({ method: req.method, type: req.headers['content-type'], body }));
  if (req.url === '/gzip')
    res.writeHead(404, { 'content-encoding': 'gzip' }).end(require('node:zlib').gzipSync('packed'));
  if (req.url === '/slow') res.write('a');
});
server.listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  console.log(await (await fetch(`${base}/echo`, { method: 'post', body: new URLSearchParams({ a: 1 }) })).json());
  const moved = await fetch(`${base}/moved`, { method: 'POST', body: 'x' });
  console.log(
    moved.redirected,
    moved.url.replace(base, ''),
    await moved.clone().text(),
    await moved.json(),
    moved.bodyUsed,
  );
  await moved.text().catch((e) => console.log(e.name));
  const packed = await fetch(`${base}/gzip`);
  console.log(packed.ok, packed.status, packed.statusText, packed.headers.get('Content-Encoding'), await packed.text());
  const controller = new AbortController();
  const reader = (await fetch(`${base}/slow`, { signal: controller.signal })).body.getReader();
  console.log(await reader.read());
  controller.abort();
  await reader.read().catch((e) => console.log(e.name));
  await fetch(`${base}/never`, { signal: AbortSignal.timeout(30) }).catch((e) => console.log(e.name));
  console.log(await (await fetch('data:text/plain;base64,aGk=')).text());
  server.closeAllConnections();
  server.close(() => setTimeout(() => fetch(base).catch((e) => console.log(e.message, e.cause.code)), 20));
});
