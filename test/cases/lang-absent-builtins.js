// hosts: node10 node18 node
// What a release lacks is undefined, so a script's own fallback takes over.
const candidates = {
  allSettled: Promise.allSettled, any: Promise.any, withResolvers: Promise.withResolvers, try: Promise.try,
  fromAsync: Array.fromAsync, flat: [].flat, at: [].at, toSorted: [].toSorted, groupBy: Object.groupBy,
  union: new Set().union, take: [].keys().take, getOrInsert: new Map().getOrInsert, dispose: Symbol.dispose,
};
console.log(Object.keys(candidates).filter((name) => candidates[name]).join());
console.log(typeof globalThis, typeof WeakRef, typeof AggregateError, typeof DisposableStack, typeof InternalError);
if (!Promise.allSettled) Promise.allSettled = () => 'fallback';
console.log(typeof Promise.allSettled([]));
for (const name of ['worker_threads', 'timers/promises', 'node:path', 'test']) {
  try {
    require.resolve(name);
  } catch (error) {
    console.log(name, error.code);
  }
}
