// An agent with one socket queues its requests and reuses the connection.
const http = require('node:http');
let connections = 0;
const server = http
  .createServer((req, res) => {
    console.log('serving', req.url, connections);
    res.sendDate = false;
    res.setHeader('Set-Cookie', ['a=1', 'b=2']);
    res.writeHead(req.url === '/3' ? 204 : 200, { 'X-Path': req.url }).end('body');
  })
  .on('connection', () => connections++);
server.listen(0, '127.0.0.1', () => {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  const get = (path, method, then) =>
    http.get({ host: '127.0.0.1', port: server.address().port, path, method, agent }, (res) => {
      let body = '';
      res
        .on('data', (chunk) => {
          body += chunk;
        })
        .on('end', () => {
          console.log(res.statusCode, res.statusMessage, res.rawHeaders.join(), res.req.reusedSocket, body);
          if (then) setImmediate(then);
        });
    });
  get('/1');
  get('/2', 'HEAD', () =>
    get('/3', 'GET', () => {
      agent.destroy();
      server.close();
    }),
  );
});
