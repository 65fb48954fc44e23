const fs = require('node:fs');
const http = require('node:http');

let visits = 0;
const server = http.createServer((request, response) => {
  if (request.method === 'GET') return response.end(String(visits));
  if (!process.env.FIXED) response.end();
  fs.readFile(__filename, () => {
    visits++;
    response.end();
  });
});
server.listen(0, '127.0.0.1', () => process.send(server.address().port));
