// hosts: node10 node18 node
// "My last lines are missing": process.exit does not wait.
const fs = require('fs');
async function main() {
  fs.readFile(__filename, () => console.log('never read'));
  setTimeout(() => console.log('never fired'), 20);
  await null;
  console.log('main done');
}
process.on('beforeExit', () => console.log('never before exit'));
process.on('exit', (code) => process.stdout.write(`exit ${code}\n`));
main().then(() => process.exit(2));
