// hosts: node12 node14 node16 node18 node
// A store outlives every kind of await, and never leaks into the work that runs in between.
const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const storage = new AsyncLocalStorage();
const show = (label) => console.log(label + ' in ' + storage.getStore());
async function* values() {
  await null;
  show('generator');
  yield 1;
}
async function handle() {
  await new Promise(setImmediate);
  show('after immediate');
  try {
    await Promise.reject(new Error('no'));
  } catch {
    show('catch');
  } finally {
    show('finally');
  }
  await { then: (resolve) => resolve(show('thenable')) };
  for await (const value of values()) show('loop');
  await storage.run('inner', async () => show('nested ' + (await 1)));
  show('end');
  return AsyncResource.bind(() => show('bound'));
}
Promise.all(['a', 'b'].map((store) => storage.run(store, handle))).then((bound) => {
  show('outside');
  for (const callback of bound) callback();
});
