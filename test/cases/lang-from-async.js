// hosts: node
// Array.fromAsync awaits one value at a time.
let job = 0;
const count = () => ++job < 30 && queueMicrotask(count);
queueMicrotask(count);
async function* letters() { yield 'a'; yield 'b'; }
const sources = { array: [1, Promise.resolve(2)], generator: letters(), arrayLike: { length: 1, 0: Promise.resolve(3) } };
for (const [name, source] of Object.entries(Array.fromAsync ? sources : {})) {
  Array.fromAsync(source).then((values) => console.log(name, values.join(), job));
}
Array.fromAsync?.([1, 2], async (value, index) => value + index).then((values) => console.log(values.join(), job));
