// Children take input, fail, time out and are killed with Node's results.
const { exec, execFile, execSync, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const { promisify } = require('node:util');
(async () => {
  console.log(await promisify(exec)('echo out; echo $WORD >&2', { env: { WORD: 'é' } }));
  await promisify(exec)('echo no >&2; exit 3').catch((e) => console.log(e.code, e.killed, e.cmd, e.message));
  await promisify(execFile)('/absent', ['x']).catch((e) => console.log(e.code, e.message, e.spawnargs));
  await promisify(execFile)('sleep', ['60'], { timeout: 30 }).catch((e) => console.log(e.code, e.killed, e.signal));
  const cat = spawn('cat');
  cat.stdin.write('ping');
  console.log(`${await once(cat.stdout, 'data')}`);
  cat.stdin.end();
  console.log(await once(cat, 'close'));
  await once(spawn('echo', ['shared'], { stdio: 'inherit' }), 'close');
  console.log((await promisify(exec)('head -c 600000 /dev/zero')).stdout.length);
  console.log(execSync('tr a b', { input: 'aa', encoding: 'utf8' }), `${execSync('pwd', { cwd: '/' })}`);
  try {
    execSync('exit 4');
  } catch (e) {
    console.log(e.status, e.message);
  }
  const slow = spawnSync('sleep', ['60'], { timeout: 30 });
  console.log(slow.error.code, slow.signal, spawnSync('/absent').error.code);
})();
