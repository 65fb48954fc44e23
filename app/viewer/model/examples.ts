// The scripts that the playground offers on its first screen.

import type { Setup } from '../page_format.ts';

export const WELCOME = {
  file: 'playground.js',
  source: `// Edit me. Each change runs at once.
console.log('start');

setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));

async function greet() {
  await null;
  console.log('await');
}
greet();

process.nextTick(() => console.log('tick'));
console.log('end');
`,
};

export const EXAMPLES: (Setup & { title: string })[] = [
  {
    title: 'Node against a browser',
    file: 'hosts.js',
    hosts: ['node10', 'node', 'browser'],
    inputs: [],
    source: `setTimeout(() => {
  console.log('timer a');
  Promise.resolve().then(() => console.log('then a'));
}, 1);

setTimeout(() => {
  console.log('timer b');
  Promise.resolve().then(() => console.log('then b'));
}, 0);
`,
  },
  {
    title: 'A lost update',
    file: 'lost-update.js',
    hosts: ['node'],
    inputs: [],
    source: `const { stat } = require('fs/promises');
let balance = 0;

async function deposit(amount) {
  const before = balance;
  await stat('.');
  balance = before + amount;
}

deposit(10);
setTimeout(deposit, 2, 5);
process.on('exit', () => console.log(balance));
`,
  },
  {
    title: 'A flaky test',
    file: 'save.test.js',
    hosts: ['node'],
    inputs: [],
    source: `const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');

test('saves to disk', async () => {
  fs.promises.writeFile('user.txt', 'Ada');
  await new Promise((done) => setTimeout(done, 10));
  assert.ok(fs.existsSync('user.txt'), 'nothing was saved');
});
`,
  },
  {
    title: 'A real click',
    file: 'click.html',
    hosts: ['chromium'],
    inputs: ['click #save @100ms'],
    source: `<button id="save">Save</button>
<script>
  for (const name of ['first', 'second']) {
    save.addEventListener('click', () => {
      console.log(name);
      queueMicrotask(() => console.log('job of', name));
    });
  }
  // A script's click has another order than the user's.
  save.click();
</script>
`,
  },
];
