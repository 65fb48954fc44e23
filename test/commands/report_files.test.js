import assert from 'node:assert/strict';
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { binary, execute, phaseloop } from '../support/phaseloop.js';

const suite = "require('node:test')('passes', () => {});";
const writers = [
  ['races', '--junit'],
  ['races', '--html'],
  ['compare', '--html'],
  ['explain', '--html'],
  ['explain', '--trace-out'],
];
const read = (cwd, name) => readFileSync(join(cwd, name), 'utf8');
/** Runs a line of shell in which `phaseloop` is the program. */
const shell = (line, cwd) => execute('sh', ['-c', `phaseloop() { "$0" "$@"; }; ${line}`, binary], { cwd });

describe('a report file', { concurrency: true }, () => {
  for (const [command, flag] of [...writers, ['learn', '--html']]) {
    test(`${command} ${flag} refuses another file before it reads any script`, async () => {
      const cwd = temporaryFolder({ 'a.test.js': suite });
      const { exitCode, stdout, stderr } = await phaseloop([command, flag, 'a.test.js', 'missing.test.js'], { cwd });
      assert.match(stderr, new RegExp(`will not write over a.test.js, which is not a report that ${flag} wrote`));
      assert.deepEqual([exitCode, stdout, read(cwd, 'a.test.js')], [2, '', suite]);
    });
  }

  for (const [command, flag] of writers) {
    test(`${command} ${flag} replaces an empty file and its own report, unless the write fails`, async () => {
      const cwd = temporaryFolder({ 'a.test.js': suite, out: '' });
      const line = `phaseloop ${command} ${flag} out a.test.js`;
      assert.equal((await shell(`${line} && ${line}`, cwd)).exitCode, 0);
      const report = read(cwd, 'out');
      assert.notEqual(report, '');

      const { exitCode, stderr } = await shell(`ulimit -f 0; ${line}`, cwd);
      assert.match(stderr, /cannot write out: File too large/);
      assert.deepEqual([exitCode, read(cwd, 'out'), readdirSync(cwd).sort()], [2, report, ['a.test.js', 'out']]);
    });
  }

  test("is not another flag's report, another tool's, or the user's own page", async () => {
    const cwd = temporaryFolder({
      'a.test.js': suite,
      'jest.xml': '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="jest tests"></testsuites>',
      'index.html': '<!doctype html>\n<html lang="en"><title>About phaseloop</title>',
    });
    await phaseloop(['races', '--junit', 'ours.xml', '--html', 'ours.html', 'a.test.js'], { cwd });
    for (const flags of [
      ['--junit', 'jest.xml'],
      ['--junit', 'ours.html'],
      ['--html', 'index.html'],
      ['--html', 'ours.xml'],
    ]) {
      assert.match((await phaseloop(['races', ...flags, 'a.test.js'], { cwd })).stderr, /will not write over/);
    }
  });

  test('that could not be written is refused before the search', async () => {
    const cwd = temporaryFolder({ 'a.test.js': suite });
    symlinkSync('circle', join(cwd, 'circle'));
    for (const [flags, message] of [
      [['--junit', 'no/out'], /cannot write no\/out: No such file/],
      [['--junit', '.'], /cannot write \.: Is a directory/],
      [['--junit', 'a.test.js/out'], /cannot write a.test.js\/out: Not a directory/],
      [['--junit', 'circle'], /cannot write circle: Too many/],
      [['--junit', 'out', '--html', './out'], /both name/],
    ]) {
      const { exitCode, stdout, stderr } = await phaseloop(['races', ...flags, 'a.test.js'], { cwd });
      assert.match(stderr, message);
      assert.deepEqual([exitCode, stdout], [2, '']);
    }
  });

  test('keeps its links and its permissions', async () => {
    const cwd = temporaryFolder();
    symlinkSync('real.html', join(cwd, 'link.html'));
    const explain = (code) => shell(`umask 022; phaseloop explain --html link.html -e ${code}`, cwd);
    const permissions = () => statSync(join(cwd, 'real.html')).mode & 0o777;
    await explain('12345');
    assert.equal(permissions(), 0o644);
    chmodSync(join(cwd, 'real.html'), 0o600);
    await explain('67890');
    assert.equal(permissions(), 0o600);
    assert.ok(lstatSync(join(cwd, 'link.html')).isSymbolicLink());
    assert.match(read(cwd, 'real.html'), /"text":"67890"/);
  });

  test('can be standard output, wherever that goes, or a pipe', async () => {
    const cwd = temporaryFolder({ log: 'earlier\n' });
    const explain = 'phaseloop explain -e 1 --trace-out';
    const { stdout } = await shell(`${explain} /dev/stdout`, cwd);
    assert.ok(JSON.parse(stdout).traceEvents.length > 0);
    await shell(`${explain} /dev/stdout >>log`, cwd);
    assert.equal(read(cwd, 'log'), `earlier\n${stdout}`);
    assert.equal((await shell(`${explain} /dev/fd/3 3>&1 >/dev/null | cat`, cwd)).stdout, stdout);
  });
});

describe('a failed write to standard output', { concurrency: true, skip: !existsSync('/dev/full') }, () => {
  for (const words of [
    '-e "for (;;) console.log(1)"',
    '--clock virtual -e "console.log(1)"',
    'races --json -e 1',
    'races -e 1',
    'compare -e 1',
    'explain -e 1',
    'explain --json -e "for (let i = 0; i < 1000; i++) console.log(i)"',
    'rules',
    'learn --list',
    'learn',
    'play --no-open',
    '--help',
    '--version',
  ]) {
    test(`is an error in phaseloop ${words}`, async () => {
      const { exitCode, stderr } = await shell(`phaseloop ${words} >/dev/full`, temporaryFolder());
      assert.deepEqual(
        [exitCode, stderr],
        [2, 'phaseloop: cannot write to standard output: No space left on device\n'],
      );
    });
  }
});
