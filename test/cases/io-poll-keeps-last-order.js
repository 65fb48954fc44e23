// hosts: node12 node14 node16 node18 node
// What the last poll reported is still at the head of the kernel's list, so it goes ahead of what became ready sooner.
const net = require('net');
const { MessageChannel } = require('worker_threads');

const { port1, port2 } = new MessageChannel();
const post = () => port2.postMessage(0);
const write = () => client.write('a');
const later = (...actions) => setTimeout(() => actions.forEach((action) => action()), 20);
const atOnce = (...actions) => setImmediate(() => actions.forEach((action) => action()));

// What to do after each event. A pair of events ends with an entry that does nothing.
const nothing = () => {};
const steps = [
  () => atOnce(post, write),
  nothing,
  () => atOnce(post, write),
  nothing,
  () => later(post),
  () => atOnce(write, post),
  nothing,
  () => later(post, write),
  nothing,
  () => later(write, post),
  nothing,
  () => [port1.close(), client.destroy(), server.close()],
];
function heard(what) {
  console.log(what);
  steps.shift()();
}

let client;
port1.on('message', () => heard('message'));
const server = net.createServer((peer) => {
  peer.on('data', () => heard('data'));
  later(write);
});
server.listen(0, '127.0.0.1', () => {
  client = net.connect(server.address().port, '127.0.0.1').setNoDelay();
});
