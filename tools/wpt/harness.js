// As much of testharness.js as the timer and microtask tests use. Each test prints one line.
{
  const report = (name, error) => console.log(error === undefined ? `PASS ${name}` : `FAIL ${name}: ${error}`);
  const check = (holds, message) => {
    if (!holds) throw new Error(message);
  };

  function startTest(body, name) {
    let isOver = false;
    console.log(`START ${name}`);
    const end = (error) => {
      if (!isOver) report(name, error);
      isOver = true;
    };
    const test = {
      done: () => end(),
      step_func:
        (step) =>
        (...args) => {
          try {
            if (!isOver) step?.(...args);
          } catch (error) {
            end(error);
          }
        },
      step_func_done: (step) =>
        test.step_func((...args) => {
          step?.(...args);
          end();
        }),
      step_timeout: (step, delay) => setTimeout(test.step_func(step), delay),
    };
    test.step_func(body)(test);
  }

  let promiseTests = Promise.resolve();
  let single;

  Object.assign(globalThis, {
    async_test: startTest,
    test: (body, name) => startTest((test) => test.step_func_done(body)(test), name),
    promise_test(body, name) {
      console.log(`START ${name}`);
      promiseTests = promiseTests.then(body).then(
        () => report(name),
        (error) => report(name, error),
      );
    },
    setup(options) {
      if (!options.single_test) return;
      startTest((test) => {
        single = test;
      }, 'the file');
    },
    done: () => single.done(),
    assert_true: (value, message) => check(value === true, message),
    assert_false: (value, message) => check(value === false, message),
    assert_equals: (actual, expected) => check(Object.is(actual, expected), `${actual} is not ${expected}`),
    assert_array_equals(actual, expected) {
      const isSame = actual.length === expected.length && expected.every((item, at) => Object.is(item, actual[at]));
      check(isSame, `[${[...actual]}] is not [${expected}]`);
    },
    assert_unreached: (message) => (single?.step_func(check) ?? check)(false, message ?? 'reached'),
    assert_throws_js(type, body) {
      try {
        body();
      } catch (error) {
        return check(error.constructor === type, `${error} is not a ${type.name}`);
      }
      check(false, 'nothing was thrown');
    },
  });
}
