// hosts: node10 node18 node
// A request and its reply over loopback.
const net = require('net');
const server = net.createServer((socket) => {
  socket.on('data', (data) => {
    console.log('server got', String(data));
    socket.write(String(data).toUpperCase());
  });
});
server.listen(0, '127.0.0.1', () => {
  console.log('listening');
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write('ping'));
  client.on('data', (data) => {
    console.log('client got', String(data));
    client.end();
  });
  client.on('close', () => {
    console.log('client closed');
    server.close(() => console.log('server closed'));
  });
});
console.log('after listen');
