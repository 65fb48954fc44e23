const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');

const folder = fs.mkdtempSync(`${require('node:os').tmpdir()}/cache-`);
const save = (key, value) => fs.promises.writeFile(`${folder}/${key}`, value);
const isSaved = (key) => fs.existsSync(`${folder}/${key}`);

test('starts empty', () => assert.ok(!isSaved('user')));

test('saves to disk', async () => {
  await save('user', 'Ada');
  assert.ok(isSaved('user'), 'nothing was saved');
});
