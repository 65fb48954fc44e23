// hosts: node
// One job at a time, by priority, with a minimum gap.
const Bottleneck = require('bottleneck');

const limiter = new Bottleneck({ maxConcurrent: 1, minTime: 30 });
limiter.on('idle', () => console.log('idle'));
for (const [id, priority] of [['first', 5], ['low', 9], ['high', 1]]) {
  const job = async () => {
    console.log('run', id);
    process.nextTick(() => console.log('tick after', id));
    return id;
  };
  limiter.schedule({ id, priority }, job).then((result) => console.log('got', result));
}
console.log('scheduled');
