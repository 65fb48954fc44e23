// hosts: node
// Bluebird drains its own queue from an immediate, so native reactions come first.
const Bluebird = require('bluebird');

Bluebird.resolve()
  .then(() => console.log('bluebird 1'))
  .then(() => console.log('bluebird 2'));
Promise.resolve().then(() => console.log('native'));
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));
const double = Bluebird.promisify((value, done) => setImmediate(done, null, value * 2));
Bluebird.map([1, 2, 3], (value) => double(value), { concurrency: 2 })
  .tap(console.log)
  .then(() => Bluebird.delay(500).timeout(10))
  .catch(Bluebird.TimeoutError, (error) => console.log(error.message));
(async () => console.log(await Bluebird.resolve('awaited')))();
