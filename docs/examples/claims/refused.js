const net = require('net');
const server = net.createServer().listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  server.close(() => console.log('server closed'));
  net.connect(port, '127.0.0.1').on('error', (error) => console.log(error.code));
});
