// hosts: node
// Resources are disposed of last first, and only `await using` spends jobs on it.
let job = 0;
const count = () => ++job < 30 && queueMicrotask(count);
queueMicrotask(count);
const sync = (name, error) => ({ [Symbol.dispose]() { console.log(name, job); if (error) throw error; } });
const slow = (name) => ({ async [Symbol.asyncDispose]() { await 0; console.log(name, job); } });
function failing() {
  using first = sync('first', new Error('in disposal')), none = null;
  throw new Error('in body');
}
try {
  failing();
} catch (error) {
  console.log(error.name, error.error.message, error.suppressed.message);
}
(async () => {
  await using outer = slow('outer');
  using middle = sync('middle');
  await using inner = sync('inner');
  using stack = new DisposableStack();
  stack.defer(() => console.log('deferred'));
  return 'result';
})().then((result) => console.log(result, job));
