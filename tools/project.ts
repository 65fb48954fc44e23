import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const root = dirname(import.meta.dirname);
export const buildFolder = resolve(process.env.PHASELOOP_BUILD ?? join(root, 'build'));
/** The phaseloop that tools run. */
export const program = process.env.PHASELOOP ?? join(buildFolder, 'phaseloop');

export function readJson<T>(...path: string[]): T {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

/** Runs a step with its output on standard error, and ends this process if it fails. */
export function step(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export function build(...targets: string[]): void {
  step(join(root, 'dev'), ['build', ...targets]);
}
