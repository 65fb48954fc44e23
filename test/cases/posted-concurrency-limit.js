// hosts: node10 node18 node browser
// A scheduler that runs at most two tasks at once.
class Scheduler {
  constructor(limit) { this.limit = limit; this.running = 0; this.waiting = []; }
  async add(task) {
    if (this.running >= this.limit) await new Promise((resolve) => this.waiting.push(resolve));
    this.running++;
    const result = await task();
    this.running--;
    if (this.waiting.length) this.waiting.shift()();
    return result;
  }
}
const scheduler = new Scheduler(2);
const add = (ms, name) => scheduler.add(() => new Promise((r) => setTimeout(r, ms))).then(() => console.log(name));
add(70, '1');
add(25, '2');
add(20, '3');
add(45, '4');
