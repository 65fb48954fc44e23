const words = ['b', 'a', 'C', 'A', 'é', 'e', 'E', 'f', 'éa', 'eb', '10', '9', '_x', '-x', 'a b', 'ab', 'a2', 'a10', '$', ''];
console.log(words.toSorted((a, b) => a.localeCompare(b)).join('|'));
console.log(words.toSorted((a, b) => a.localeCompare(b, undefined, { numeric: true, sensitivity: 'base' })).join('|'));

new FinalizationRegistry(() => console.log('collected')).register({}, 1);
console.log(new WeakRef({ kept: true }).deref());

const cells = new Int32Array(new SharedArrayBuffer(4));
const start = performance.now();
console.log(Atomics.wait(cells, 0, 1, 20), Atomics.wait(cells, 0, 0, 20), performance.now() - start >= 19);

console.log(JSON.stringify([new AggregateError([]).message, new AggregateError([], 'own').message]));
Promise.any([Promise.reject(1)]).catch((error) => console.log(String(error), error.errors));
(async () => { try { await Promise.any([]); } catch (error) { console.log(error.message); } })();
