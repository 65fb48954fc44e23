// ./dev node-tests FOLDER
// Runs Node's own tests for timers, ticks, microtasks, promises, process exit and EventEmitter, from its test/parallel.

import { spawnSync } from 'node:child_process';
import { cpSync, globSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from '../project.ts';

const topics = 'timers,next-tick,microtask,queue-microtask,promise,beforeexit,event-emitter';
const processTopics = 'exit,beforeexit,next-tick';
/** Flags, fixtures, child processes, vm, domain, or internals such as V8's promise hooks. */
const needsMore =
  /Flags:|fixtures|child_process|['":](vm|domain|v8)['"]|internal\/|internalBinding|process\.binding|createHook/;

const [folder] = process.argv.slice(2);
const files = folder
  ? globSync([`test-{${topics}}*.js`, `test-process-{${processTopics}}*.js`], { cwd: folder })
      .filter((file) => !needsMore.test(readFileSync(join(folder, file), 'utf8')))
      .sort()
  : [];
if (files.length === 0) {
  console.error("Name the folder test/parallel of Node's source.");
  process.exit(2);
}

using scratch = mkdtempDisposableSync(join(tmpdir(), 'phaseloop-node-tests-'));
cpSync(join(import.meta.dirname, 'common'), join(scratch.path, 'common'), { recursive: true });

let counted = 0;
let passed = 0;
for (const file of files) {
  const copy = join(scratch.path, 'parallel', file);
  cpSync(join(folder, file), copy);
  const runOn = (binary: string) => spawnSync(binary, [copy], { encoding: 'utf8', timeout: 20_000 });
  if (runOn(process.env.NODE24 ?? process.execPath).status !== 0) {
    console.log(`${file}: left out, since Node fails it too`);
    continue;
  }
  counted++;
  const { status, stderr } = runOn(program);
  if (status === 0) passed++;
  else console.log(`${file}: failed\n${stderr}`);
}
console.log(`${passed} of ${counted} passed`);
process.exitCode = passed === counted ? 0 : 1;
