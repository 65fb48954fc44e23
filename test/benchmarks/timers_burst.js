const count = 1_000_000;
let done = 0;
function step() {
  if (++done === count) console.log(done);
}
for (let i = 0; i < count; i++) setTimeout(step, 1);
