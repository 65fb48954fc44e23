// Two callers both find a folder missing. After https://github.com/jonvuri/mkpath/issues/1
const assert = require('node:assert');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

async function ensureFolder(folder) {
  const missing = await fs.promises.stat(folder).then(
    () => false,
    () => true,
  );
  if (missing) await fs.promises.mkdir(folder);
}

describe('ensureFolder', () => {
  let folder;
  before(() => {
    folder = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'ensure-')), 'out');
  });

  it('serves a second caller', async () => {
    const later = new Promise((resolve) => setTimeout(resolve, 3)).then(() => ensureFolder(folder));
    await Promise.all([ensureFolder(folder), later]);
    assert.ok(fs.existsSync(folder));
  });
});
