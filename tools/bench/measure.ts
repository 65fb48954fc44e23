import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buildFolder } from '../project.ts';

export interface Sample {
  milliseconds: number;
  megabytes: number;
  stdout: string;
}

export function measure(command: string[], exitCode = 0): Sample {
  const { status, output } = spawnSync(join(buildFolder, 'test/benchmarks/measure'), command, {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const [, stdout, stderr, figures] = output as string[];
  if (status !== exitCode) throw new Error(`${command.join(' ')} ended with ${status}\n${stderr}`);
  const [milliseconds, kilobytes] = figures.split(' ').map(Number);
  return { milliseconds, megabytes: kilobytes / 1024, stdout };
}

/**
 * Runs the commands in turn, round after round, so that a change in the machine's speed touches all alike. Gives each
 * command's samples.
 */
export function alternate(commands: string[][], rounds: number): Sample[][] {
  const samples = commands.map((): Sample[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) samples[index].push(measure(command));
  }
  return samples;
}

/** The milliseconds of each round of one of viewer.ts's scenarios. */
export function timesInChromium(scenario: string, rounds: number): number[] {
  const args = [join(import.meta.dirname, 'viewer.ts'), scenario, String(rounds)];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
}
