// watchFile reports a missing file at once, and then each change that a later look finds.
const fs = require('fs');
const folder = fs.mkdtempSync(require('os').tmpdir() + '/watch-');
const file = folder + '/a';
const steps = [() => fs.writeFileSync(file, '1'), () => fs.unlinkSync(file), () => fs.unwatchFile(file)];
fs.watchFile(file, { interval: 20 }, (current, previous) => {
  console.log('size', previous.size, 'to', current.size);
  steps.shift()();
});
process.on('exit', () => fs.rmdirSync(folder));
