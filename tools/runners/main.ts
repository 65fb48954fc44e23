// ./dev runners
// Installs Vitest, Jest, Mocha and AVA beside a flaky test for each, and checks that `hunt` finds those.

import { join } from 'node:path';
import { build, root, step } from '../project.ts';
import { runScriptTests } from '../test/script_tests.ts';

build('phaseloop');
process.chdir(join(root, 'test/hunt/programs/runners'));
step('npm', [
  'ci',
  '--include=dev',
  '--ignore-scripts',
  '--no-audit',
  '--no-fund',
  '--prefer-offline',
  '--loglevel=error',
]);
process.chdir(root);
const { passed, failed } = await runScriptTests(['test/hunt/runners.js']);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
