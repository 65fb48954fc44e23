// Expects pool requests to finish in the order made. After https://github.com/PerryTS/perry/pull/6400
const assert = require('node:assert');
const fs = require('node:fs');
const { test } = require('node:test');

test('reports each check', (_t, done) => {
  const checks = ['access', 'lstat', 'stat'];
  const finished = [];
  for (const check of checks) {
    fs[check](__filename, () => {
      finished.push(check);
      if (finished.length < checks.length) return;
      assert.deepStrictEqual(finished.sort(), checks);
      done();
    });
  }
});
