// hosts: node10 node18 node
// An event emitted in a constructor is lost unless it waits for a tick.
const EventEmitter = require('events');
class Job extends EventEmitter {
  constructor() {
    super();
    this.emit('start', 'sync');
    setImmediate(() => this.emit('start', 'immediate'));
    Promise.resolve().then(() => this.emit('start', 'promise'));
    process.nextTick(() => this.emit('start', 'tick'));
  }
}
const job = new Job();
job.on('start', (how) => console.log('on', how));
job.once('start', (how) => console.log('once', how));
job.prependListener('start', async (how) => { await null; console.log('async listener', how); });
console.log('listeners', job.listenerCount('start'));
