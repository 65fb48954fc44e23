// Everyday file operations give Node's results and errors.
const fs = require('node:fs');
const path = require('node:path');
const dir = fs.mkdtempSync(path.join(require('node:os').tmpdir(), 'phaseloop-'));
process.chdir(dir);
const show = (label, action) => {
  try {
    console.log(label, action());
  } catch (e) {
    console.log(label, e.code, e.message.replaceAll(dir, ''));
  }
};
show('mkdir', () => path.basename(fs.mkdirSync('a/b/c', { recursive: true })));
show('mkdir again', () => fs.mkdirSync('a/b', { recursive: true }));
show('mkdir exists', () => fs.mkdirSync('a'));
show('write', () => fs.writeFileSync('a/é.txt', 'héllo'));
show('append', () => fs.appendFileSync('a/é.txt', '21', 'hex'));
show('read', () => [
  fs.readFileSync('a/é.txt'),
  fs.readFileSync('a/é.txt', 'utf8'),
  fs.readFileSync('a/é.txt', { encoding: 'base64' }),
]);
show('mkdir over file', () => fs.mkdirSync('a/é.txt', { recursive: true }));
show('mkdir under file', () => fs.mkdirSync('a/é.txt/x', { recursive: true }));
show('exclusive', () => fs.writeFileSync('a/é.txt', '', { flag: 'wx' }));
show('missing', () => fs.readFileSync('none'));
show('directory', () => fs.readFileSync('a'));
show('symlink', () => [
  fs.symlinkSync('a/b', 'l'),
  fs.readlinkSync('l'),
  fs.lstatSync('l').isSymbolicLink(),
  fs.statSync('l').isDirectory(),
]);
show('realpath', () =>
  [fs.realpathSync('l/c'), fs.realpathSync.native('l/c')].map((p) => path.relative(fs.realpathSync('.'), p)),
);
show('readdir', () => fs.readdirSync('a', { recursive: true }).sort());
show('types', () =>
  fs.readdirSync('.', { withFileTypes: true }).map((e) => [e.name, e.isDirectory(), e.isSymbolicLink()]),
);
show('rename', () => fs.renameSync('none', 'x'));
show('copy', () => [fs.copyFileSync('a/é.txt', 'copy'), fs.statSync('copy').size]);
show('truncate', () => [fs.truncateSync('copy', 3), fs.readFileSync('copy', 'utf8')]);
show('chmod', () => [fs.chmodSync('copy', '600'), fs.statSync('copy').mode.toString(8)]);
show('utimes', () => [
  fs.utimesSync('copy', 1, new Date(2500)),
  fs.statSync('copy').mtime,
  fs.statSync('copy', { bigint: true }).mtimeNs,
]);
show('no entry', () => [fs.statSync('none', { throwIfNoEntry: false }), fs.existsSync('none'), fs.existsSync({})]);
show('descriptor', () => {
  const fd = fs.openSync('fd', 'w+');
  const into = Buffer.alloc(6, '.');
  const counts = [
    fs.writeSync(fd, 'abc'),
    fs.writeSync(fd, Buffer.from('xdefx'), 1, 3),
    fs.readSync(fd, into, 1, 4, 2),
  ];
  fs.closeSync(fd);
  return [counts, `${into}`];
});
show('closed', () => fs.fstatSync(999));
show('cp', () => [fs.cpSync('a', 'z', { recursive: true }), fs.readdirSync('z', { recursive: true }).sort()]);
show('rmdir', () => fs.rmdirSync('a'));
show('bad path', () => fs.readFileSync({}));
show('bad data', () => fs.writeFileSync('x', 1));
show('bad flag', () => fs.openSync('x', 'q'));
show('no callback', () => fs.stat('x'));
show('stdout', () => fs.writeSync(1, 'direct\n'));
(async () => {
  const handle = await fs.promises.open('h', 'w+');
  console.log({ ...(await handle.write('one\ntwo\n')) }, (await handle.stat()).size);
  console.log(await handle.read(Buffer.alloc(3), 0, 3, 4));
  await handle.close();
  await handle.stat().catch((e) => console.log(e.code, handle.fd));
  for await (const line of (await fs.promises.open('h')).readLines()) console.log(line);
  for await (const entry of await fs.promises.opendir('a/b')) console.log(entry.name);
  await fs.promises.writeFile('s', require('node:stream').Readable.from(['a', 'b']));
  console.log(await require('node:util').promisify(fs.readFile)('s', 'utf8'));
  await fs.promises.readFile('s', { signal: AbortSignal.abort() }).catch((e) => console.log(e.name));
  await fs.promises.rm('a').catch((e) => console.log(e.code));
  await fs.promises.rm(dir, { recursive: true });
  console.log(fs.existsSync(dir));
})();
