// process.cwd and process.chdir. A virtual run has a working directory of its own.
import { toPath } from './arguments.ts';
import { attempt, call, runSync } from './steps.ts';

export const cwd = (): string => runSync(call('cwd'));

export function chdir(given: string): void {
  const path = toPath(given, 'directory');
  const status = runSync(attempt('chdir', path));
  if (status < 0) throw require('../system_error.ts').fileError(status, 'chdir', cwd(), path);
}
