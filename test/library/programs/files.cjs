const fs = require('node:fs');
const { tmpdir } = require('node:os');

process.chdir(fs.mkdtempSync(`${tmpdir()}/phaseloop-`));
const modeOf = (path) => (fs.statSync(path).mode & 0o777).toString(8);

process.umask('077');
fs.mkdirSync('folder/inner', { recursive: true });
fs.writeFileSync('folder/file', '');
console.log(process.umask(0o77).toString(8), ['folder', 'folder/inner', 'folder/file'].map(modeOf));

fs.symlinkSync('folder', 'link');
fs.symlinkSync('nowhere', 'broken');
const namesIn = (entries) => entries.map((entry) => (entry.name ? `${entry.parentPath}/${entry.name}` : entry)).sort();

(async () => {
  for (const options of [{ recursive: true }, { recursive: true, withFileTypes: true }]) {
    console.log(namesIn(fs.readdirSync('.', options)), namesIn(await fs.promises.readdir('.', options)));
  }
  fs.rmSync(process.cwd(), { recursive: true });
})();
