// On the virtual clock a script's effects stay inside its run.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, linkSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, phaseloopJson, runScript } from '../support/phaseloop.js';

const virtual = ['--clock', 'virtual'];

test('a search changes no file, and a real run does', async () => {
  const cwd = temporaryFolder({
    'kept.txt': 'before',
    'folder/inner.txt': 'inner',
    'script.js': `const fs = require('fs');
      fs.appendFileSync('kept.txt', ' after');
      fs.rmSync('folder', { recursive: true });
      fs.writeFile('made.js', 'module.exports = 7', () => {
        console.log(fs.readFileSync('kept.txt', 'utf8'), require('./made.js'), fs.readdirSync('.').join());
      });`,
  });
  const printed = 'before after 7 kept.txt,made.js,script.js\n';
  const { orders } = await phaseloopJson(['races', 'script.js'], { cwd });
  assert.deepEqual(
    orders.map(({ stdout }) => stdout),
    [printed],
  );
  assert.deepEqual(readdirSync(cwd), ['folder', 'kept.txt', 'script.js']);
  assert.equal(readFileSync(join(cwd, 'kept.txt'), 'utf8'), 'before');

  assert.equal((await phaseloop(['script.js'], { cwd })).stdout, printed);
  assert.deepEqual(readdirSync(cwd), ['kept.txt', 'made.js', 'script.js']);
});

test('the overlay follows hard links on disk, and a working directory that is renamed', async () => {
  const cwd = temporaryFolder({
    first: 'old',
    'folder/inner': 'inner',
    'script.js': `const fs = require('fs');
      fs.writeFileSync('first', 'new');
      console.log(fs.readFileSync('second', 'utf8'));
      try { fs.renameSync('first', 'third/'); } catch ({ code }) { console.log(code); }
      process.chdir('folder');
      fs.renameSync('../folder', '../moved');
      console.log(fs.readFileSync('inner', 'utf8'));`,
  });
  linkSync(join(cwd, 'first'), join(cwd, 'second'));
  assert.equal((await phaseloop(['run', ...virtual, 'script.js'], { cwd })).stdout, 'new\nENOTDIR\ninner\n');
});

test('only a real run reaches a server that the script did not open', async (context) => {
  const server = createServer((_, response) => response.end('reached')).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await once(server, 'listening');
  const script = `fetch('http://127.0.0.1:${server.address().port}')
    .then((response) => response.text(), (error) => error.cause.code).then(console.log)`;
  assert.equal((await runScript(script, { args: virtual })).stdout, 'ECONNREFUSED\n');
  assert.equal((await runScript(script)).stdout, 'reached\n');
});

test('a child process needs --allow-effects', async () => {
  const cwd = temporaryFolder({ 'script.js': "require('child_process').execFileSync('touch', ['made'])" });
  const refused = await phaseloop(['run', ...virtual, 'script.js'], { cwd });
  assert.equal(refused.exitCode, 1);
  assert.match(refused.stderr, /child process \(touch\).*--allow-effects/);
  assert.equal(existsSync(join(cwd, 'made')), false);

  await phaseloop(['run', ...virtual, '--allow-effects', 'script.js'], { cwd });
  assert.equal(existsSync(join(cwd, 'made')), true);
});

test('random values, names and ports repeat on the virtual clock only', async () => {
  const random = "const c = require('crypto'); console.log(c.randomUUID(), c.randomBytes(8), c.randomInt(1e9));";
  const names = `console.log(require('fs').mkdtempSync('t-'), require('net').createServer().listen(0).unref().address());`;
  const twice = (script, args) => Promise.all([1, 2].map(async () => (await runScript(script, { args })).stdout));
  const [first, second] = await twice(random + names, virtual);
  assert.match(first, /^[\da-f-]{36} <Buffer.*\nt-\w{6} /);
  assert.equal(first, second);
  assert.notEqual(...(await twice(random, [])));
});

for (const clock of ['real', 'virtual']) {
  test(`exiting with I/O under way is clean on the ${clock} clock`, async () => {
    const script = `const net = require('net');
      const server = net.createServer({ pauseOnConnect: true }).listen(0, '127.0.0.1', () => {
        const socket = net.connect(server.address().port, '127.0.0.1', () => {
          socket.end(Buffer.alloc(8 << 20));
          net.connect(server.address().port, '127.0.0.1');
          require('fs').readFile(__filename, () => {});
          require('zlib').gzip('a', () => {});
          require('child_process').spawn('cat');
          require('dgram').createSocket('udp4').bind(0, '127.0.0.1');
          new MessageChannel().port1.postMessage({});
          process.nextTick(() => process.exit(5));
        });
      });`;
    const { stderr, exitCode } = await runScript(script, { args: ['--clock', clock, '--allow-effects'] });
    assert.deepEqual({ stderr, exitCode }, { stderr: '', exitCode: 5 });
  });
}
