import { defineLazy } from '../../common/properties.ts';
import type { ChildProcess } from '../child_process/child.ts';
import { type Options, planCommand, readArguments } from '../child_process/command.ts';
import type { Finished } from '../child_process/exec.ts';

const children = () => require('../child_process/child.ts') as typeof import('../child_process/child.ts');
const collecting = () => require('../child_process/exec.ts') as typeof import('../child_process/exec.ts');
const blocking = () => require('../child_process/sync.ts') as typeof import('../child_process/sync.ts');

const callbackIn = (args: unknown[]) => args.find((argument) => typeof argument === 'function') as Finished | undefined;

function readShellArguments(command: unknown, rest: unknown[]): [string, string[], Options] {
  const [line, , options] = readArguments(command, rest);
  return [line, [], { ...options, shell: options.shell || true }];
}

function promisifiable(run: (...args: unknown[]) => ChildProcess): typeof run {
  function promisified(...args: unknown[]): Promise<unknown> {
    const { promise, resolve, reject } = Promise.withResolvers();
    const finished: Finished = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: run(...args, finished) });
  }
  return Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promisified });
}

const childProcess = {
  spawn: (file: unknown, ...rest: unknown[]) =>
    new (children().ChildProcess)(planCommand(...readArguments(file, rest))),
  execFile: promisifiable((file, ...rest) =>
    collecting().runCollecting(...readArguments(file, rest), callbackIn(rest)),
  ),
  exec: promisifiable((line, ...rest) =>
    collecting().runCollecting(...readShellArguments(line, rest), callbackIn(rest)),
  ),
  spawnSync: (file: unknown, ...rest: unknown[]) => blocking().spawnSync(...readArguments(file, rest)),
  execFileSync: (file: unknown, ...rest: unknown[]) => blocking().execFileSync(...readArguments(file, rest)),
  execSync: (line: unknown, ...rest: unknown[]) => blocking().execFileSync(...readShellArguments(line, rest)),
};
defineLazy(childProcess, { ChildProcess: () => children().ChildProcess });

export default childProcess;
