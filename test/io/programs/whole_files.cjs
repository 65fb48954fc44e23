// readFile gives Node's results in each of its forms, around the sizes at which it takes another trip.
const fs = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');

const dir = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'phaseloop-'));
process.chdir(dir);
const forms = { sync: async (...args) => fs.readFileSync(...args), callback: promisify(fs.readFile) };
forms.promise = fs.promises.readFile;
const failure = (error) => [error.name, error.code, error.syscall, error.cause];
const nextDescriptor = () => {
  const fd = fs.openSync('.');
  fs.closeSync(fd);
  return fd;
};

(async () => {
  const trip = 512 * 1024;
  for (const size of [0, 1, trip, trip + 1, 2 * trip + 7]) {
    const text = 'abcdefg'.repeat(size / 7 + 1).slice(0, size);
    fs.writeFileSync('file', text);
    for (const [name, read] of Object.entries(forms)) {
      const bytes = await read('file');
      console.log(size, name, Buffer.isBuffer(bytes), bytes.toString() === text, (await read('file', 'utf8')) === text);
    }
  }

  const free = nextDescriptor();
  for (const [name, read] of Object.entries(forms)) {
    console.log(name, await read('none').catch((error) => error.message), await read('.').catch(failure));
    console.log(name, await read(`new-${name}`, { flag: 'a+' }), await read('file', { flag: 'a' }).catch(failure));
  }
  for (const read of [forms.callback, forms.promise]) {
    const controller = new AbortController();
    const reading = read('file', { signal: controller.signal });
    controller.abort('enough');
    console.log(await reading.catch(failure));
  }
  // Node may close a file after it has reported the failure.
  while (nextDescriptor() !== free) await fs.promises.stat('.');

  fs.writeFileSync('short', 'one two');
  for (const read of [forms.sync, forms.callback]) {
    const fd = fs.openSync('short');
    fs.readSync(fd, Buffer.alloc(4));
    console.log(await read(fd, 'latin1'), await read(fd), fs.fstatSync(fd).size);
    fs.closeSync(fd);
    console.log(await forms.sync(fd).catch(failure));
  }
  fs.rmSync(dir, { recursive: true });
})();
