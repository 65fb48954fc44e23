// What watchers of a file and of its folder hear of each kind of change.
const fs = require('node:fs');
const { tmpdir } = require('node:os');

const changes = {
  overwrite: () => fs.writeFileSync('file', 'new'),
  truncate: () => fs.truncateSync('file', 1),
  chmod: () => fs.chmodSync('file', 0o600),
  utimes: () => fs.utimesSync('file', 1, 1),
  link: () => fs.linkSync('file', 'link'),
  symlink: () => fs.symlinkSync('file', 'link'),
  copy: () => fs.copyFileSync('file', 'copy'),
  rename: () => fs.renameSync('file', 'moved'),
  replace: () => fs.renameSync('other', 'file'),
  unlink: () => fs.unlinkSync('file'),
  read: () => fs.readFileSync('file'),
  'unlink while open'() {
    const fd = fs.openSync('file', 'a');
    fs.unlinkSync('file');
    fs.writeSync(fd, 'more');
    fs.closeSync(fd);
  },
  'inside a subfolder'() {
    fs.mkdirSync('sub');
    fs.writeFileSync('sub/unseen', '');
  },
};

const twoTurns = () => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

async function main() {
  const root = fs.mkdtempSync(`${tmpdir()}/watchers-`);
  for (const [name, change] of Object.entries(changes)) {
    fs.mkdirSync(`${root}/${name}`);
    process.chdir(`${root}/${name}`);
    for (const file of ['file', 'other']) fs.writeFileSync(file, 'old');
    const heard = [];
    const watchers = ['.', 'file'].map((path) => fs.watch(path, (type, entry) => heard.push(`${path} ${type} ${entry}`)));
    change();
    await twoTurns();
    for (const watcher of watchers) watcher.close();
    console.log(`${name}: ${heard.join(', ')}`);
  }

  try {
    fs.watch('absent');
  } catch ({ code, syscall, path }) {
    console.log(code, syscall, path);
  }

  const controller = new AbortController();
  setImmediate(() => fs.writeFileSync('last', 'x'));
  try {
    for await (const event of fs.promises.watch('.', { signal: controller.signal })) {
      console.log(event);
      controller.abort();
    }
  } catch ({ name }) {
    console.log(name);
  }
  fs.watch('.', { persistent: false });
  fs.rmSync(root, { recursive: true });
}

main();
