// The few helpers that Node's tests for timers, ticks, promises and events expect of `../common`.

const assert = require('node:assert');

const expectations = [];

process.on('exit', (code) => {
  const unmet = expectations.filter(({ holds, calls }) => !holds(calls));
  if (code !== 0 || unmet.length === 0) return;
  for (const { calls, origin } of unmet) console.error(`called ${calls} times: ${origin.stack}`);
  process.exit(1);
});

function counted(callback, holds) {
  const expectation = { holds, calls: 0, origin: new Error() };
  expectations.push(expectation);
  return function (...args) {
    expectation.calls++;
    return callback?.apply(this, args);
  };
}

const countedBy =
  (compare) =>
  (callback, times = 1) =>
    typeof callback === 'number'
      ? counted(undefined, (calls) => compare(calls, callback))
      : counted(callback, (calls) => compare(calls, times));

const mustCall = countedBy((calls, times) => calls === times);

module.exports = {
  mustCall,
  mustCallAtLeast: countedBy((calls, times) => calls >= times),
  mustNotCall: (message) => () => assert.fail(message ?? 'called when it should not be'),
  expectsError: (expected, times) =>
    mustCall((error) => {
      assert.throws(() => {
        throw error;
      }, expected);
      return true;
    }, times),
  platformTimeout: (ms) => ms,
  allowGlobals() {},
  skip: assert.fail,
};
