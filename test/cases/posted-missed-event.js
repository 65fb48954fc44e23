// hosts: node14 node16 node18 node
// Two awaited events in a row: the second is emitted before anyone listens again.
const { EventEmitter, once, on } = require('node:events');
const emitter = new EventEmitter();
(async () => {
  console.log('got', await once(emitter, 'open'));
  await once(emitter, 'ready');
  console.log('never');
})();
(async () => {
  for await (const [n] of on(emitter, 'row')) {
    console.log('row', n);
    if (n === 2) break;
  }
  console.log('rows done');
})();
process.nextTick(() => {
  emitter.emit('row', 1);
  emitter.emit('open', 'a', 'b');
  emitter.emit('ready');
  emitter.emit('row', 2);
});
process.on('exit', () => console.log('still listening:', emitter.listenerCount('ready')));
