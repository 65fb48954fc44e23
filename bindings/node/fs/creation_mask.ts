// process.umask. The runs of a search share a process, so the script's mask is applied here, on top of the real one.
import { noteGap } from 'native:host';

let chosen: number | undefined;

export const masked = (mode: number): number => mode & ~(chosen ?? 0);

export function umask(real: number, given?: unknown): number {
  const before = chosen ?? real;
  if (given === undefined) return before;
  chosen = (require('./arguments.ts') as typeof import('./arguments.ts')).toMode(given) & 0o777;
  if (real & ~chosen) noteGap('ignored', 'a umask that allows more than the one phaseloop was started with');
  return before;
}
