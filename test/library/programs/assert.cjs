const assert = require('node:assert');
const show = require('./show.cjs');

const cyclic = () => {
  const value = { a: 1 };
  return Object.assign(value, { value });
};
const values = () => [
  1,
  '1',
  0,
  -0,
  Number.NaN,
  null,
  undefined,
  [1],
  ['1'],
  { 0: 1 },
  [],
  new Array(1),
  [undefined],
  { a: 1 },
  { a: 1, b: 2 },
  Object.assign(Object.create(null), { a: 1 }),
  new Set([1]),
  new Set(['1']),
  new Set([{}]),
  new Map([[{}, 1]]),
  new Map([[{}, 2]]),
  new Date(1),
  new Date(2),
  /a/,
  /a/g,
  new Error('a'),
  new TypeError('a'),
  Object(1),
  Buffer.of(1),
  Uint8Array.of(1),
  cyclic(),
];
const passes = (check, a, b) => {
  try {
    check(a, b);
    return '=';
  } catch {
    return '.';
  }
};
for (const check of [assert.deepEqual, assert.deepStrictEqual]) {
  for (const a of values())
    console.log(
      values()
        .map((b) => passes(check, a, b))
        .join(''),
    );
}

const long = (last) => [...Array(20).keys(), last];
const raise = () => {
  throw Object.assign(new TypeError('bad'), { code: 'E' });
};
show(
  () => assert.ok(1 > 2),
  () => assert(false, 'mine'),
  () => assert.equal(1, 2),
  () => assert.strictEqual(1, 2),
  () => assert.strictEqual('a longer text', 'a longer test'),
  () => assert.strictEqual({}, {}),
  () => assert.strictEqual(1, 2, 'mine'),
  () => assert.notStrictEqual(1, 1),
  () => assert.deepStrictEqual(['a', 'b'], ['b', 'a']),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 1, b: [1, 3], c: 0 }),
  () => assert.deepStrictEqual(long(1), long(2)),
  () => assert.deepStrictEqual(long(1).reverse(), long(2).reverse()),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepStrictEqual({ a: 1 }, { a: 1 }),
  () => assert.partialDeepStrictEqual({ a: [1, 2, 3], b: 1 }, { a: [1, 3] }),
  () => assert.strict.equal(1, '1'),
  () => assert.match('abc', /x/),
  () => assert.throws(() => {}, TypeError),
  () => assert.throws(raise, RangeError),
  () => assert.throws(raise, { code: 'F', message: /bad/ }),
  () => assert.throws(raise, /good/),
  () => assert.throws(raise, () => false),
  () => assert.doesNotThrow(raise),
  () => assert.ifError(new Error('e')),
  () => assert.fail(),
);
assert.rejects(async () => {}).catch((error) => console.log(error.message));
