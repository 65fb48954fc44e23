const count = 1_000_000;
let done = 0;
function step() {
  if (++done < count) process.nextTick(step);
  else console.log(done);
}
process.nextTick(step);
