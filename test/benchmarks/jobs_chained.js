const count = 1_000_000;
let done = 0;
function step() {
  if (++done < count) Promise.resolve().then(step);
  else console.log(done);
}
Promise.resolve().then(step);
