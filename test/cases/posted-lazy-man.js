// hosts: node10 node18 node browser
// A chainable task queue that starts once the chain has been built.
class LazyMan {
  constructor(name) {
    this.tasks = [() => console.log(`Hi, I am ${name}`)];
    setTimeout(async () => { for (const task of this.tasks) await task(); });
  }
  nap(ms) { return () => new Promise((resolve) => setTimeout(resolve, ms)).then(() => console.log(`woke after ${ms}`)); }
  sleep(ms) { this.tasks.push(this.nap(ms)); return this; }
  sleepFirst(ms) { this.tasks.unshift(this.nap(ms)); return this; }
  eat(meal) { this.tasks.push(() => console.log(`eat ${meal}`)); return this; }
}
new LazyMan('Tony').eat('lunch').sleep(10).eat('dinner').sleepFirst(5);
