const util = require('node:util');
const path = require('node:path');
const url = require('node:url');
const querystring = require('node:querystring');
const os = require('node:os');
const show = require('./show.cjs');

const samples = [
  new Map(),
  new Date(),
  /a/,
  Promise.resolve(),
  new Error(),
  async () => {},
  Object(1),
  new Uint8Array(1),
  new Proxy({}, {}),
  Object.create(Map.prototype),
];
for (const sample of samples)
  console.log(
    Object.keys(util.types)
      .filter((name) => util.types[name](sample))
      .sort(),
  );
show(
  () => ({
    ...util.parseArgs({ args: ['-v', 'x'], options: { v: { type: 'boolean', short: 'v' } }, allowPositionals: true }),
  }),
  () => [
    util.styleText(['red', 'bold'], 'a', { validateStream: false }),
    util.stripVTControlCharacters('\x1b[1ma\x1b[0m'),
  ],
  () => [
    util.getSystemErrorName(-2),
    os.constants.signals.SIGTERM,
    os.constants.errno.ENOENT,
    os.tmpdir(),
    os.type(),
    os.hostname(),
  ],
  () => util.promisify(1),
  () => [
    path.join('a', '..', 'b/'),
    path.resolve('x'),
    path.relative('/a/b', '/a/c'),
    path.parse('/a/b.c'),
    path.win32.join('a', 'b'),
  ],
  () => path.join(1),
  () => [url.pathToFileURL('/a b/#é').href, url.fileURLToPath('file:///a%20b'), url.resolve('http://a/b/c', '../d')],
  () => util.inspect(url.parse('http://u@a.com:1/p?x=1&x=2#h', true), { sorted: true }),
  () => [
    new URL('../c?q=a b', 'https://Bücher.de/a/b').href,
    URL.canParse('x'),
    new URLSearchParams({ a: '1 2' }).toString(),
  ],
  () => new URL('nope'),
  () => [querystring.parse('a=1&a=2&b=%20'), querystring.stringify({ a: [1, 2], b: 'é' })],
  () => structuredClone({ when: new Date(0), set: new Set([[1]]) }),
  () => structuredClone(() => {}).name,
);
util.callbackify(async () => 'called back')(console.log);
util
  .promisify((done) => done(null, 'promised'))()
  .then(console.log);
util.promisify(setTimeout)(1, 'slept').then(console.log);

console.log((function caller() { return require('node:util').getCallSites(1); })().map((site) => [site.functionName, site.scriptName, site.lineNumber]));
