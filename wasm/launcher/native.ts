import { spawn, spawnSync } from 'node:child_process';

/** Whether it is there, and is for this system, processor and C library. */
export const canRun = (program: string): boolean =>
  process.platform === 'linux' && spawnSync(program, ['--version'], { stdio: 'ignore' }).status === 0;

/** Becomes the program, or on a Node that cannot, ends as it does. */
export function runNative(program: string, args: string[]): void {
  // Node's own warning that execve is experimental comes only after the call.
  process.execve?.(program, [program, ...args], process.env);
  const child = spawn(program, args, { stdio: 'inherit' });
  // The terminal sends Ctrl-C to the program too, and a second one would cut its report short.
  process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'));
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => {
    if (signal === null) process.exit(code);
    process.removeAllListeners(signal).kill(process.pid, signal);
  });
}
