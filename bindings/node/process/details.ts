// The facts about the process that few scripts ask for.

import { kernel, load } from 'native:os';
import { commandLine, identity, usage } from 'native:process';
import { isBuiltin, loadBuiltin } from '../../modules/builtins.ts';

const argv = commandLine();
const { type, machine } = kernel();
const { pid, ppid, uid, gid, fileModeMask } = identity();

function memoryUsage(): NodeJS.MemoryUsage {
  const { rss, heap } = usage();
  return { rss, heapTotal: heap, heapUsed: heap, external: 0, arrayBuffers: 0 };
}
memoryUsage.rss = (): number => usage().rss;

function cpuUsage(since?: NodeJS.CpuUsage): NodeJS.CpuUsage {
  const { user, system } = usage();
  return { user: user - (since?.user ?? 0), system: system - (since?.system ?? 0) };
}

export const details: Record<string, unknown> = {
  argv,
  argv0: 'node',
  execArgv: [],
  execPath: argv[0],
  pid,
  ppid,
  platform: type.toLowerCase(),
  arch: { x86_64: 'x64', aarch64: 'arm64' }[machine] ?? machine,
  title: 'node',
  config: { target_defaults: {}, variables: {} },
  features: { inspector: false, ipv6: true, tls: false, uv: true },
  release: { name: 'node' },
  allowedNodeEnvironmentFlags: new Set(),
  memoryUsage,
  cpuUsage,
  kill: (pid: number, signal?: string | number) => require('./signals.ts').kill(pid, signal),
  getuid: () => uid,
  geteuid: () => uid,
  getgid: () => gid,
  getegid: () => gid,
  umask: (mask?: unknown) => require('../fs/creation_mask.ts').umask(fileModeMask, mask),
  availableMemory: () => load().freeMemory,
  getBuiltinModule: (name: string) => (isBuiltin(name) ? loadBuiltin(name) : undefined),
  openStdin: () => process.stdin.resume(),
  ref: (handle?: { ref?(): void }) => void handle?.ref?.(),
  unref: (handle?: { unref?(): void }) => void handle?.unref?.(),
  setUncaughtExceptionCaptureCallback: (callback: unknown) =>
    require('./exception_capture.ts').setCaptureCallback(callback),
  hasUncaughtExceptionCaptureCallback: () => require('./exception_capture.ts').captureCallback !== null,
};
