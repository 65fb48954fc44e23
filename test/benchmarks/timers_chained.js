const count = 1_000_000;
// One chain would only measure the millisecond that each timer waits.
const chains = 10_000;
let done = 0;
function step() {
  if (++done <= count - chains) setTimeout(step, 1);
  if (done === count) console.log(done);
}
for (let i = 0; i < chains; i++) setTimeout(step, 1);
