// hosts: node10 node18 node
// A loader that batches keys until the promise jobs have run out.
let batch = null;
function load(key) {
  if (!batch) {
    batch = [];
    Promise.resolve().then(() => process.nextTick(() => {
      const taken = batch;
      batch = null;
      console.log('query', taken.map((entry) => entry.key).join());
      for (const entry of taken) entry.resolve(entry.key * 10);
    }));
  }
  return new Promise((resolve) => batch.push({ key, resolve }));
}
async function friend(id) {
  await null;
  console.log(id, 'gives', await load(await load(id)));
}
friend(1);
friend(2);
load(3);
