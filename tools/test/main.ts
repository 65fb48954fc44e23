// ./dev test [NAME...]
// Runs the C++ unit tests and the node:test files: all of them, or those whose path contains a NAME. The tests in
// test/wasm need Emscripten, so they are left to `./dev wasm test`, which gives --wasm.

import { globSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { build, root } from '../project.ts';
import { runScriptTests } from './script_tests.ts';
import { runUnitTests } from './unit_tests.ts';

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

const { values, positionals: names } = parseArgs({ options: { wasm: { type: 'boolean' } }, allowPositionals: true });
/** These make long searches, or mostly run other programs. */
const tooSlowSanitized =
  /commands\/(races|replay)|flaky\/(examples|agreement)|hunt\/|modules\/|packages\/|fuzz\/|commuting|verify\//;
const chosen = (path: string) =>
  !(process.env.PHASELOOP_SANITIZED && tooSlowSanitized.test(path)) &&
  path.startsWith('test/wasm/') === Boolean(values.wasm) &&
  (names.length === 0 || names.some((name) => path.includes(name)));
const files = globSync('test/**/*.test.js', {
  cwd: root,
  exclude: ['test/cases', '**/fixtures', '**/programs'],
}).filter(chosen);
const unit = chosen('test/unit/');
if (!unit && files.length === 0) {
  console.error(`dev: no test's path contains ${names.join(' or ')}`);
  process.exit(2);
}

const needsVirtualOnly = files.includes('test/structure/runners.test.js');
build('phaseloop', ...(unit ? ['test/unit_tests'] : []), ...(needsVirtualOnly ? ['test/virtual_only'] : []));
process.chdir(root);
const results = [...(unit ? [runUnitTests()] : []), ...(files.length > 0 ? [await runScriptTests(files.sort())] : [])];
const total = (kind: keyof Counts) => results.reduce((sum, counts) => sum + counts[kind], 0);
const skipped = total('skipped') > 0 ? `, ${total('skipped')} skipped` : '';
console.log(`${total('passed')} passed, ${total('failed')} failed${skipped}`);
process.exitCode = total('failed') > 0 ? 1 : 0;
