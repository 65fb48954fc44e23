// hosts: node10 node18 node
// promisify over a temporary file.
const fs = require('fs');
const os = require('os');
const path = require('path');
const { promisify } = require('util');
async function main() {
  const dir = await promisify(fs.mkdtemp)(path.join(os.tmpdir(), 'notes-'));
  const file = path.join(dir, 'notes.txt');
  await promisify(fs.writeFile)(file, 'one\n');
  await fs.promises.appendFile(file, 'two\n');
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  console.log(JSON.stringify(await promisify(fs.readFile)(file, 'utf8')), fs.readdirSync(dir));
  await fs.promises.unlink(file);
  await fs.promises.rmdir(dir);
  console.log('exists', fs.existsSync(dir));
}
main();
