// libuv serves signals after all else in a poll phase, even those that came first.
process.on('SIGUSR2', () => console.log('signal'));
process.kill(process.pid, 'SIGUSR2');
const { port1, port2 } = new MessageChannel();
port1.on('message', () => {
  console.log('message');
  port1.close();
});
port2.postMessage(1);
setImmediate(() => console.log('immediate'));
