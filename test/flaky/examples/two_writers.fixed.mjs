// Two writes to one file overlap. After https://github.com/jonschlinkert/write/issues/13
import assert from 'node:assert/strict';
import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';

let queue = Promise.resolve();
function save(file, text) {
  queue = queue.then(() => writeFile(file, text));
  return queue;
}

describe('save', () => {
  it('keeps the last text', async () => {
    const file = join(await mkdtemp(join(tmpdir(), 'save-')), 'state');
    await Promise.all([save(file, 'old'), save(file, 'new')]);
    assert.equal(await readFile(file, 'utf8'), 'new');
  });
});
