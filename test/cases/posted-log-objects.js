// hosts: node12 node14 node16 node18 node
// Objects as people log them while chasing an ordering bug.
class Task {
  #secret = 1;
  constructor(id) { this.id = id; this.state = 'new'; this.run = async () => {}; }
}
const task = new Task(7);
task.self = task;
console.log(task);
queueMicrotask(() => console.log({ nested: { a: { b: { c: 1 } } }, when: new Date(0), pattern: /x/g, big: 10n }));
process.nextTick(() => console.log(Buffer.from('hi'), [, 1], Symbol('s'), -0, ['it\'s']));
Promise.allSettled([1, Promise.reject('no')]).then(console.log);
setTimeout(() => console.table([{ phase: 'timers', n: 1 }, { phase: 'check', n: 2 }]), 5);
