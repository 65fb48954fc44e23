import { spawn } from 'node:child_process';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { temporaryFolder } from './files.js';

export const root = resolve(import.meta.dirname, '../..');
export const binary = resolve(process.env.PHASELOOP ?? join(root, 'build/phaseloop'));

/** Whether the binary is built with sanitizers, which make it slow and hungry for memory. */
export const sanitized = process.env.PHASELOOP_SANITIZED === '1';

const sanitizerReport = /ERROR: \w+Sanitizer|pp:\d+:\d+: runtime error:/;

/**
 * Runs a program to its end and gives `{ stdout, stderr, exitCode, signal }`. The timeout only catches a hang, so it is
 * long enough for any busy machine.
 */
export async function execute(command, args, { input = '', cwd = root, env = {}, timeout = 180_000 } = {}) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env }, timeout, killSignal: 'SIGKILL' });
  // The program need not read its input.
  child.stdin.on('error', () => {}).end(input);
  const closed = new Promise((done, fail) => child.on('close', done).on('error', fail));
  const [stdout, stderr, exitCode] = await Promise.all([text(child.stdout), text(child.stderr), closed]);
  if (child.killed) throw new Error(`${command} ${args.join(' ')} did not end\n${stdout}${stderr}`);
  if (sanitizerReport.test(stdout + stderr)) throw new Error(`${command} ${args.join(' ')}\n${stdout}${stderr}`);
  return { stdout, stderr, exitCode, signal: child.signalCode };
}

/** A search gets all the time that it needs, unless the test bounds it, so that a busy machine changes no result. */
export function unhurried([command, ...args]) {
  const searches = ['races', 'compare', 'explain', 'verify'].includes(command) && !args.includes('--timeout');
  return [...(command ? [command] : []), ...(searches ? ['--timeout', '170'] : []), ...args];
}

export const phaseloop = (args, options) => execute(binary, unhurried(args), options);

/** Runs a command with `--json` and gives what it printed, parsed. */
export async function phaseloopJson([command, ...args], options) {
  const { stdout, stderr, exitCode, signal } = await phaseloop([command, '--json', ...args], options);
  if (stdout === '')
    throw new Error(`phaseloop ${command} printed nothing and ended with ${signal ?? exitCode}\n${stderr}`);
  return JSON.parse(stdout);
}

/** Saves `source` as `name` in a new folder, beside any other `files`, and runs it there. */
export function runScript(source, { name = 'script.js', files = {}, command = 'run', args = [], ...options } = {}) {
  const cwd = temporaryFolder({ ...files, [name]: source });
  return phaseloop([command, ...args, name], { cwd, ...options });
}
