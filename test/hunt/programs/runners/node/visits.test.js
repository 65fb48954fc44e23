const assert = require('node:assert');
const { fork } = require('node:child_process');
const { once } = require('node:events');
const { after, before, test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');

let server;
let url;
before(async () => {
  server = fork(`${__dirname}/server.js`);
  const [port] = await once(server, 'message');
  url = `http://127.0.0.1:${port}/`;
});
after(() => server.kill());

test('counts a visit', async () => {
  await fetch(url, { method: 'POST' });
  await sleep(100);
  assert.equal(await (await fetch(url)).text(), '1');
});
