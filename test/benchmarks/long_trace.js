// With the script itself, 100,000 steps: an immediate, a tick and a job in each turn, and a line of output.
let turn = 0;
function step() {
  process.nextTick(() => {});
  queueMicrotask(() => console.log(`turn ${turn}`));
  if (++turn < 33_333) setImmediate(step);
}
setImmediate(step);
