const { inspect, format } = require('node:util');

const stackless = (error) => Object.assign(error, { stack: `${error.name}: ${error.message}` });
class Point {
  x = 1;
}
class Failure extends Error {}
const cyclic = { list: [] };
cyclic.list.push(cyclic);
const rejected = Promise.reject(3);
rejected.catch(() => {});

const samples = [
  [-0, 1n, Symbol('s'), null, undefined, "it's", 'a\nb', `'"`, '\ud800😀\x01'],
  [new Point(), Point, class extends Point {}, () => {}, async function work() {}, function* steps() {}],
  [
    Object.create(null),
    Object.assign(() => {}, { a: 1 }),
    { [Symbol.toStringTag]: 'T' },
    Math,
    new (class extends Map {})(),
  ],
  [new Map([[{ a: 1 }, new Set([1])]]), new WeakSet(), new Date(0), new Date(Number.NaN), /a/gi],
  [Object(1), Object('s'), Object(1n), new Uint8Array(3), new ArrayBuffer(2), new DataView(new ArrayBuffer(1))],
  [Promise.resolve({ a: 1 }), rejected, new Promise(() => {}), Buffer.from('abc'), Buffer.alloc(60)],
  [stackless(new Failure('no')), stackless(new TypeError('a', { cause: 1 })), stackless(new AggregateError([1], 'm'))],
  [cyclic, { a: { b: { c: { d: 1 }, e: [], f: [1] } } }, Object.assign(new Array(5), { 2: 'x', key: 1 })],
  [
    {
      'a-b': 1,
      [Symbol('k')]: 2,
      get g() {
        return 1;
      },
      set s(_) {},
    },
    { [inspect.custom]: (depth) => `at ${depth}` },
  ],
  [Array.from({ length: 120 }, (_, n) => n * n), [...'abcdefghijklmnopqrstuvwxyz日本'], { text: 'line\n'.repeat(20) }],
  [new URL('https://u:p@example.com:81/a?b=c#d'), new AbortController(), new Blob(['a']), new Proxy({ a: 1 }, {})],
  [
    (function () {
      return arguments;
    })(1, 2),
    (function* () {})(),
    new EventTarget(),
  ],
];
for (const group of samples) for (const value of group) console.log(value, [value]);

let state = 1;
const below = (n) => {
  state = (state * 48271) % 2147483647;
  return state % n;
};
function random(depth) {
  const items = () => Array.from({ length: below(depth > 1 ? 5 : 12) }, () => random(depth - 1));
  const entries = () => items().map((item) => ['k'.repeat(1 + below(9)), item]);
  const makers = [
    () => below(10 ** below(7)),
    () => 's'.repeat(below(20)),
    items,
    items,
    () => Object.fromEntries(entries()),
    () => new Map(entries()),
  ];
  return makers[below(depth > 0 ? makers.length : 2)]();
}
const variants = [
  {},
  { depth: null },
  { compact: false },
  { compact: true },
  { compact: 1 },
  { colors: true },
  { sorted: true },
  { breakLength: 30, maxArrayLength: 7 },
];
for (let round = 0; round < 240; round++) console.log(inspect(random(4), variants[round % variants.length]));

console.log(
  format('%s %d %i %f %j %O %c%% %x %s', 'a', '4.5', 4.5, '1.5x', { a: 1 }, [1], 'css'),
  format('%s', { a: { b: 1 } }, 2),
);
console.log(format('%s %s %s %d %j', -0, 1n, new Point(), {}, cyclic), format('%%'), format(1, 'a'), format());
console.log(inspect(1234567.1234, { numericSeparator: true }), inspect('abcdef', { maxStringLength: 2 }));

const revocable = Proxy.revocable({}, {});
revocable.revoke();
console.log(revocable.proxy, [revocable.proxy]);
