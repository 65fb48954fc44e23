// ./dev wpt FOLDER
// Runs the .any.js web-platform-tests under FOLDER, in a page and in a worker, on each browser and clock.

import { spawnSync } from 'node:child_process';
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from '../project.ts';

const [folder] = process.argv.slice(2);
const files = folder ? globSync('**/*.any.js', { cwd: folder }).sort() : [];
if (files.length === 0) {
  console.error('Name a folder that holds .any.js tests, such as html/webappapis/timers of web-platform-tests.');
  process.exit(2);
}

const harness = readFileSync(join(import.meta.dirname, 'harness.js'), 'utf8');
const scratch = mkdtempSync(join(tmpdir(), 'phaseloop-wpt-'));
const settings = ['chromium', 'firefox'].flatMap((host) =>
  ['real', 'virtual'].flatMap((clock) =>
    [['test.js'], ['-e', "new Worker('test.js')"]].map((entry) => ['--host', host, '--clock', clock, ...entry]),
  ),
);

let started = 0;
let passed = 0;
for (const file of files) {
  writeFileSync(join(scratch, 'test.js'), `${harness}\n${readFileSync(join(folder, file), 'utf8')}`);
  for (const args of settings) {
    const { stdout, stderr } = spawnSync(program, args, { cwd: scratch, encoding: 'utf8', timeout: 20_000 });
    const count = (word: string) => stdout.split('\n').filter((line) => line.startsWith(`${word} `)).length;
    const tests = Math.max(count('START'), 1);
    if (count('PASS') < tests) console.log(`${file} ${args.join(' ')}\n${stdout}${stderr}`);
    started += tests;
    passed += count('PASS');
  }
}
rmSync(scratch, { recursive: true });
console.log(`${passed} of ${started} passed: ${files.length} files in ${settings.length} settings`);
process.exitCode = passed === started ? 0 : 1;
