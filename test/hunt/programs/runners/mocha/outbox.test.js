const assert = require('node:assert');
const { promisify } = require('node:util');
const gzip = promisify(require('node:zlib').gzip);

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

describe('outbox', () => {
  let sent;
  const send = async (text) => sent.push({ text, body: await gzip(text) });
  beforeEach(() => {
    sent = [];
  });

  it('sends messages in order', async () => {
    const first = send('first');
    await (process.env.FIXED ? first : sleep(100));
    await Promise.all([first, send('second')]);
    assert.deepStrictEqual(sent.map(({ text }) => text), ['first', 'second']);
  });

  it('is not failed by its own time limit', async function () {
    this.timeout(400);
    const background = setTimeout(() => {}, 900);
    await send('only');
    clearTimeout(background);
  });
});
