// fetch takes the oldest free connection, and one is free only from the check phase after its response.
const used = [];
let opened = 0;
const server = require('http').createServer((request, response) => {
  used.push(request.socket.number);
  response.end();
});
server.on('connection', (socket) => {
  socket.number = ++opened;
});
server.listen(0, '127.0.0.1', async () => {
  const get = async () => (await fetch(`http://127.0.0.1:${server.address().port}/`)).text();
  await get();
  await get();
  await new Promise(setImmediate);
  await get();
  console.log(used.join(' '));
  process.exit();
});
