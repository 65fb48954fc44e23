const count = 20_000;
const fs = require('node:fs');
let done = 0;
function step(error) {
  if (error) throw error;
  if (++done < count) fs.stat(__filename, step);
  else console.log(done);
}
fs.stat(__filename, step);
