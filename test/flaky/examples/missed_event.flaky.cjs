// Listens for an event that may have come already. After https://github.com/electron/electron/pull/15871
const { EventEmitter, once } = require('node:events');
const fs = require('node:fs');

function openPage(file) {
  const page = new EventEmitter();
  fs.readFile(file, 'utf8', (_error, text) => page.emit('loaded', text));
  return page;
}

test('the page loads', async () => {
  const page = openPage(__filename);
  await fs.promises.stat(__dirname);
  const [text] = await once(page, 'loaded');
  expect(text).toContain('openPage');
});
