const count = 20_000;
const fs = require('node:fs');
// Few enough at once for the usual limit on open files.
const atOnce = 500;
let done = 0;
function step(error) {
  if (error) throw error;
  if (++done <= count - atOnce) fs.readFile(__filename, step);
  if (done === count) console.log(done);
}
for (let i = 0; i < atOnce; i++) fs.readFile(__filename, step);
