import assert from 'node:assert/strict';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop } from '../support/phaseloop.js';

const refused = `require('v8').writeHeapSnapshot()`;
const prelude = `const { test } = require('node:test'), assert = require('assert'), fs = require('fs');\n`;

async function search(source, { files = {}, args = [], prepare } = {}) {
  const cwd = temporaryFolder({ 'a.test.js': source, ...files });
  prepare?.(cwd);
  const flags = ['--check', '--json', '--junit', 'report.xml', '--max-seconds', '170', ...args];
  const { stdout, exitCode } = await phaseloop(['races', ...flags, 'a.test.js'], { cwd });
  const { tests = [] } = JSON.parse(stdout);
  const xml = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(join(cwd, 'report.xml')));
  return { statuses: tests.map(({ status }) => status), tests, exitCode, xml };
}

describe('verdicts on tests', { concurrency: 2 }, () => {
  test('a test that meets a refusal is unsupported, caught or not, and the others keep their verdicts', async () => {
    const { statuses, tests, exitCode, xml } = await search(
      `${prelude}test('throws', () => ${refused});
      test('catches', () => { try { ${refused}; } catch {} });
      test('plain', () => {});`,
    );
    assert.deepEqual([statuses, exitCode], [['unsupported', 'unsupported', 'stable'], 3]);
    assert.equal(tests[1].gaps[0].at, 'a.test.js:3');
    assert.match(xml, /tests="3" failures="0" skipped="2">/);
    assert.match(xml, /<skipped message="unsupported: [^"]*v8\.writeHeapSnapshot/);
  });

  test('a refusal caught while the file loads leaves every test undecided', async () => {
    const { statuses, xml } = await search(`${prelude}try { ${refused}; } catch {}\ntest('plain', () => {});`);
    assert.deepEqual(statuses, ['undecided']);
    assert.match(xml, /<skipped message="undecided: /);
  });

  test("added delay is not held against a hook's time limit", async () => {
    const { statuses } = await search(`const fs = require('fs');
      describe('hooks', () => {
        beforeEach(() => fs.promises.stat(__filename));
        afterEach((done) => fs.stat(__filename, done));
        it('waits', (done) => fs.stat(__filename, done));
      });`);
    assert.deepEqual(statuses, ['stable']);
  });

  test('files on disk keep their order, and are older than what a test writes', async () => {
    const { statuses } = await search(
      `${prelude}test('times', () => {
        fs.writeFileSync('built', '');
        const [old, recent, future, built] = ['old', 'recent', 'future', 'built'].map((name) => fs.statSync(name).mtimeMs);
        assert.equal(old, 1e12);
        assert.ok(old < recent && recent < future && future < built && built <= Date.now());
      });`,
      {
        files: { old: '', recent: '', future: '' },
        prepare(cwd) {
          utimesSync(join(cwd, 'old'), 1e9, 1e9);
          utimesSync(join(cwd, 'future'), 4e9, 4e9);
        },
      },
    );
    assert.deepEqual(statuses, ['stable']);
  });
});

describe('JUnit', { concurrency: 2 }, () => {
  test('a hang and the tests behind it are errors', async () => {
    const source = `${prelude}test('a', () => {});\ntest('hangs', () => { for (;;); });\ntest('behind', () => {});`;
    const { statuses, exitCode, xml } = await search(source, { args: ['--max-operations', '1000000'] });
    assert.deepEqual([statuses, exitCode], [['stable', 'undecided', 'undecided'], 3]);
    assert.match(xml, /tests="3" failures="0" skipped="0" errors="2"/);
    assert.match(xml, /name="hangs"><error message="It did not end\. [^"]*a\.test\.js:3/);
  });

  test('a file that does not load is an error', async () => {
    const { exitCode, xml } = await search(`${prelude}require('./missing.js');\ntest('a', () => {});`);
    assert.equal(exitCode, 1);
    assert.match(xml, /tests="1" failures="0" skipped="0" errors="1".*<error .*Cannot find module/s);
  });

  test('holds only characters that XML allows', async () => {
    const { xml } = await search(
      `${prelude}test('<\\0\\uffff]]>', () => { throw new Error('\\ud83d \\ufffe \\x1b[0m 😀'); });`,
    );
    assert.doesNotMatch(xml, /[^\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u);
    assert.match(xml, /name="&#60;.*😀/);
  });
});
