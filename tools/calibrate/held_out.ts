// Programs that no cost was fitted to. Each does some everyday work between two timers, on data of its own.

/** `setUp` makes an input of `size` (1 to 10), and `work` may await. */
export const workloads: Record<string, { setUp?: string; work: string }> = {
  'checksum of chunks': {
    setUp: `const crypto = require('crypto'), chunk = Buffer.alloc(65536, 7);`,
    work: `const hash = crypto.createHash('sha1'); for (let i = 0; i < size * 50; i++) hash.update(chunk); hash.digest()`,
  },
  'signature of a text': {
    setUp: `const crypto = require('crypto'), body = 'payload;'.repeat(size * 2e5);`,
    work: `crypto.createHmac('sha384', 'key').update(body).digest('hex')`,
  },
  'copy through JSON': {
    setUp: `const rows = Array.from({ length: size * 1500 }, (_, i) =>
      ({ user: { mail: i + '@example.com', admin: i % 7 === 0 }, visits: [i, i + 1, i + 2], note: null }));`,
    work: 'JSON.parse(JSON.stringify(rows))',
  },
  'lines of JSON': {
    setUp: `const log = '{"level":"info","took":12.5,"message":"a request was served"}\\n'.repeat(size * 3000);`,
    work: `log.trim().split('\\n').map((line) => JSON.parse(line))`,
  },
  'structuredClone of a map': {
    setUp: `const cache = new Map(Array.from({ length: size * 2000 }, (_, i) => ['k' + i, { hits: i, at: [i] }]));`,
    work: 'structuredClone(cache)',
  },
  'sorting records': {
    setUp: 'const people = Array.from({ length: size * 6000 }, (_, i) => ({ age: (i * 7919) % 10007 }));',
    work: 'people.sort((a, b) => a.age - b.age)',
  },
  'sorting samples': {
    setUp: 'const samples = Int32Array.from({ length: size * 3e4 }, (_, i) => Math.imul(i * i, 2654435761));',
    work: 'samples.sort()',
  },
  'joining chunks': {
    setUp: 'const chunks = Array(size * 300).fill(Buffer.alloc(16384, 32));',
    work: 'Buffer.concat(chunks)',
  },
  'a data URL': {
    setUp: 'const picture = Buffer.alloc(size * 3e5, 201);',
    work: `Buffer.from(picture.toString('base64'), 'base64')`,
  },
  'reading a text file': {
    setUp: `const fs = require('fs'), file = __filename + '.txt'; fs.writeFileSync(file, 'a line\\n'.repeat(size * 3e5));`,
    work: `fs.readFileSync(file, 'utf8')`,
  },
  'copying a file on the pool': {
    setUp: `const fs = require('fs'), file = __filename + '.bin'; fs.writeFileSync(file, Buffer.alloc(size * 3e6));
      fs.rmSync(file + 2, { force: true });`,
    work: 'await fs.promises.copyFile(file, file + 2)',
  },
  'a first Response': { work: `await new Response('{}').json()` },
  'a first id': { work: `require('crypto').randomUUID()` },
};

/** Prints `late` if the work takes longer than `deadline` ms, and `in time` if not. */
export function programFor({ setUp = '', work }: (typeof workloads)[string], size: number, deadline: number): string {
  return `const size = ${size}; ${setUp}
    const say = (word) => { console.log(word); process.exit(); };
    setTimeout(async () => {
      setTimeout(say, ${deadline + 1}, 'late');
      ${work};
      setTimeout(say, 1, 'in time');
    }, 1);`;
}
