const count = 1_000_000;
let done = 0;
function step() {
  if (++done < count) setImmediate(step);
  else console.log(done);
}
setImmediate(step);
