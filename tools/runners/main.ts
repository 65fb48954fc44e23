// ./dev runners
// Installs Vitest, Jest, Mocha and AVA beside a flaky test for each, and checks that `hunt` finds those.
//
// ./dev runners record [NAME...]
// Records the real runners' verdicts on test/flaky/programs, to which the built-in runners are held.

import { join } from 'node:path';
import { build, root, step } from '../project.ts';
import { runScriptTests } from '../test/script_tests.ts';
import { record } from './record.ts';

const [task, ...names] = process.argv.slice(2);
const installed = join(root, 'test/hunt/programs/runners');
process.chdir(installed);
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
if (task === 'record') {
  record(join(installed, 'node_modules'), names);
} else {
  build('phaseloop');
  const { passed, failed } = await runScriptTests(['test/hunt/runners.js']);
  console.log(`${passed} passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
}
