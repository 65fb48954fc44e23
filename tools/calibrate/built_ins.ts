// The probes for built-ins whose time grows with their input, and for those that are slow on first use. A figure is
// named as its row in the cost table is.
import type { Probe } from './probes.ts';

const BYTES = 4e6;
const ITEMS = 100_000;
const COMPARISONS = ITEMS * Math.floor(Math.log2(ITEMS));
const CALLS = 5000;

type Timed = Record<string, [code: string, units?: number]>;

/** A figure with units is in nanoseconds for each. A release that lacks a built-in gives no figure for it. */
function longWork(topic: string, setUp: string, timed: Timed): Probe {
  const steps = Object.entries(timed).map(
    ([name, [code]]) => `try { mark('${name}'); kept.push(${code}); mark('${name} end'); } catch (lacking) {}`,
  );
  return {
    source: [`// built-ins: ${topic}`, 'const kept = [];', setUp, ...steps].join('\n'),
    isLong: true,
    figures: (run) =>
      Object.fromEntries(
        Object.entries(timed).map(([name, [, units]]) => [
          units ? `${name}, ns` : name,
          run.between(name, `${name} end`) * (units ? 1000 / units : 1),
        ]),
      ),
  };
}

const bytes = `const bytes = Buffer.alloc(${BYTES}, 'some words '), text = bytes.toString();`;
const hash = (name: string): Timed[string] => [`crypto.createHash('${name}').update(bytes).digest()`, BYTES];
const calls = (code: string): Timed[string] => [`Array.from({ length: ${CALLS} }, () => ${code})`, CALLS];

const hashing = longWork('hashing', `${bytes} const crypto = require('crypto'); crypto.createHash('md5').digest();`, {
  md5: hash('md5'),
  sha256: hash('sha256'),
  sha512: hash('sha512'),
  other_hash: hash('sha3-256'),
  random: ['crypto.randomFillSync(bytes)', BYTES],
  hash_call: calls(`crypto.createHash('sha256').update('a').digest()`),
});

// A record is two objects, and ten parts: itself, four keys with their values, and one item.
const json = longWork(
  'JSON',
  `${bytes} const records = Array.from({ length: ${ITEMS / 10} }, (_, id) =>
    ({ id, name: 'item ' + id, price: id / 4, tags: ['new'] }));
  const [ofRecords, ofText] = [records, text].map((value) => Buffer.from(JSON.stringify(value)).toString());`,
  {
    json_parse_part: ['JSON.parse(ofRecords)', ITEMS],
    json_parse_byte: ['JSON.parse(ofText)', BYTES],
    json_stringify_part: ['JSON.stringify(records)', ITEMS],
    json_stringify_byte: ['JSON.stringify(text)', BYTES],
    clone: ['structuredClone(records)', ITEMS / 5],
  },
);

const arrays = longWork(
  'arrays',
  `const numbers = Array.from({ length: ${ITEMS} }, () => Math.floor(Math.random() * 1e9));
  const typed = Float64Array.from(numbers), words = numbers.map((n) => n.toString(36)), line = words.join(' ');`,
  {
    join: [`words.join(' ')`, ITEMS],
    split: [`line.split(' ')`, ITEMS],
    sort_typed: ['typed.sort()', COMPARISONS],
    sort_as_text: ['words.sort()', COMPARISONS],
    sort_by_function: ['numbers.sort((a, b) => a - b)', COMPARISONS],
  },
);

const buffers = longWork(
  'buffers',
  `${bytes} const same = Buffer.from(bytes), [base64, hex] = ['base64', 'hex'].map((name) => bytes.toString(name));
  const wide = Buffer.alloc(${BYTES}, 'thé — vert '), wideText = wide.toString();`,
  {
    copy: ['Buffer.concat([bytes])', BYTES],
    overwrite: ['bytes.copy(same)', BYTES],
    fill: [`Buffer.alloc(${BYTES}, 1)`, BYTES],
    compare: ['bytes.equals(same)', BYTES],
    to_latin1: [`bytes.toString('latin1')`, BYTES],
    from_latin1: [`Buffer.from(text, 'latin1')`, BYTES],
    from_ascii: ['Buffer.from(text)', BYTES],
    to_utf8: ['wide.toString()', BYTES],
    from_utf8: ['Buffer.from(wideText)', BYTES],
    to_base64: [`bytes.toString('base64')`, BYTES],
    from_base64: [`Buffer.from(base64, 'base64')`, BYTES],
    to_hex: [`bytes.toString('hex')`, BYTES],
    from_hex: [`Buffer.from(hex, 'hex')`, BYTES],
  },
);

const files = longWork(
  'files',
  `${bytes} const fs = require('fs'), names = ['/a', '/b'].map((name) => __dirname + name);
  process.on('exit', () => names.forEach((name) => fs.unlinkSync(name)));`,
  {
    file_write: ['fs.writeFileSync(names[0], bytes)', BYTES],
    file_read: ['fs.readFileSync(names[0])', BYTES],
    file_copy: ['fs.copyFileSync(names[0], names[1])', BYTES],
  },
);

const loads = longWork('first use', `require('net'); require('stream'); require('os');`, {
  ...Object.fromEntries(
    ['zlib', 'child_process', 'readline', 'assert', 'http'].map((name) => [`${name}_load`, [`require('${name}')`]]),
  ),
  crypto_load: [`require('crypto')`],
  performance_load: ['performance.now()'],
  web_streams_load: ['new ReadableStream()'],
  locale_load: ['(1000).toLocaleString()'],
});

// On the virtual clock a server can only be the script's own, so its first reply counts too.
const firstFetch: Probe = {
  source: `// built-ins: fetch
    if (!global.fetch) process.exit();
    const server = require('http').createServer((request, response) => response.end('ok'));
    server.listen(0, '127.0.0.1', async () => {
      const url = 'http://127.0.0.1:' + server.address().port;
      mark('load'); new Headers();
      mark('call'); const reply = fetch(url);
      mark('called'); await (await reply).text();
      mark('read'); process.exit();
    });`,
  isLong: true,
  figures: (run) => ({
    fetch_load: run.between('load', 'call'),
    fetch: run.between('call', 'called'),
    fetch_connect: run.between('called', 'read'),
  }),
};

export const builtInProbes = [hashing, json, arrays, buffers, files, loads, firstFetch];
