// Everything of `process` but `nextTick`, `exit` and `exitCode`, which are in C++. Added when a script first needs it.

import { now } from 'native:host';
import { nodeVersions } from 'native:releases';
import { conform } from 'native:surface';
import { defineHidden, defineLazy } from '../common/properties.ts';
import { EventEmitter, initializeEmitter } from './emitter.ts';

const details = () => require('./process/details.ts') as typeof import('./process/details.ts');
const stdio = () => require('./process/stdio.ts') as typeof import('./process/stdio.ts');
const warnings = () => require('./process/warnings.ts') as typeof import('./process/warnings.ts');
const files = () => require('./fs/working_directory.ts') as typeof import('./fs/working_directory.ts');

// Counted from an arbitrary moment well before the start, as the real one is.
const nanoseconds = (): number => Math.round((now() + 1e6) * 1e6);

function hrtime(since?: [number, number]): [seconds: number, nanoseconds: number] {
  if (since !== undefined && !(Array.isArray(since) && since.length === 2)) {
    const { invalidArgType, outOfRange } =
      require('../common/coded_errors.ts') as typeof import('../common/coded_errors.ts');
    throw Array.isArray(since)
      ? outOfRange('time', '2', (since as unknown[]).length)
      : invalidArgType('time', 'Array', since);
  }
  const elapsed = nanoseconds() - (since ? since[0] * 1e9 + since[1] : 0);
  const seconds = Math.floor(elapsed / 1e9);
  return [seconds, elapsed - seconds * 1e9];
}
hrtime.bigint = (): bigint => BigInt(nanoseconds());

const detailNames = (
  'argv argv0 execArgv execPath pid ppid platform arch title config features release allowedNodeEnvironmentFlags ' +
  'memoryUsage cpuUsage availableMemory getuid geteuid getgid getegid umask kill getBuiltinModule openStdin ref unref ' +
  'setUncaughtExceptionCaptureCallback hasUncaughtExceptionCaptureCallback'
).split(' ');

export function extendProcess(process: EventEmitter): void {
  const prototype = Object.create(EventEmitter.prototype);
  defineHidden(
    prototype,
    'constructor',
    Object.assign(function process() {}, { prototype }),
  );
  Object.setPrototypeOf(process, prototype);
  initializeEmitter(process);
  defineHidden(process, Symbol.toStringTag, 'process');

  const versions = nodeVersions();
  Object.assign(process, {
    version: `v${versions.node}`,
    versions,
    domain: null,
    hrtime,
    uptime: () => now() / 1000,
    cwd: () => files().cwd(),
    chdir: (path: string) => files().chdir(path),
    emitWarning: (...args: [unknown]) => warnings().emitWarning(...args),
  });
  defineLazy(process, {
    env: () => require('./process/environment.ts').environment,
    stdout: () => stdio().openOutput(1),
    stderr: () => stdio().openOutput(2),
    stdin: () => require('./process/stdin.ts').openInput(),
  });
  defineLazy(process, Object.fromEntries(detailNames.map((name) => [name, () => details().details[name]])));
  defineLazy(process, { mainModule: () => require('../modules/commonjs.ts').Module.main }, false);
  // Older releases have no such property until it is set, so conforming removes it.
  const { exitCode } = process as { exitCode?: unknown };
  conform(process, 'node:process');
  if (exitCode !== undefined) Object.assign(process, { exitCode });
  for (const [event, listening] of Object.entries({ newListener: true, removeListener: false })) {
    process.on(event, (name) => {
      const isSignal = typeof name === 'string' && name.startsWith('SIG');
      if (isSignal && process.listenerCount(name) === 0) require('./process/signals.ts').setListening(name, listening);
    });
  }
  process.on('warning', (warning) => warnings().printWarning(warning));
}
