// hosts: node
// Limited calls start some jobs after they are made, and keep their caller's store.
import { AsyncLocalStorage } from 'node:async_hooks';
import pLimit from 'p-limit';

const storage = new AsyncLocalStorage();
const limit = pLimit(2);
const work = async (name) => {
  console.log('start', name, storage.getStore(), limit.activeCount, limit.pendingCount);
  await (name === 'a' ? new Promise(setImmediate) : null);
  console.log('end', name, storage.getStore());
  return name;
};
const results = [...'abcd'].map((name) => storage.run(name.toUpperCase(), () => limit(work, name)));
let ruler = Promise.resolve();
for (let job = 1; job <= 12; job++) ruler = ruler.then(() => console.log('job', job));
console.log(await Promise.all(results));
