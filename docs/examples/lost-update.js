const fs = require('node:fs/promises');

async function increment() {
  const count = Number(await fs.readFile('count.txt', 'utf8'));
  await fs.writeFile('count.txt', `${count + 1}`);
}

async function main() {
  await fs.writeFile('count.txt', '0');
  await Promise.all([increment(), increment()]);
  console.log(await fs.readFile('count.txt', 'utf8'));
}

main();
