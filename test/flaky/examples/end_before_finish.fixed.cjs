// Takes the end of reading for the end of writing. After https://github.com/davglass/cpr/issues/53
const assert = require('node:assert');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

function copy(from, to, done) {
  const reader = fs.createReadStream(from);
  const writer = reader.pipe(fs.createWriteStream(to));
  writer.on('error', done).on('finish', done);
}

describe('copy', function () {
  this.timeout(1000);

  it('leaves the whole file', (done) => {
    const to = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'copy-')), 'copy.txt');
    copy(__filename, to, () => {
      assert.ok(fs.readFileSync(to).equals(fs.readFileSync(__filename)), 'the copy is incomplete');
      done();
    });
  });
});
