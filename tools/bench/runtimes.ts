import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder, step } from '../project.ts';

/**
 * A peer's own makers' build, fetched from npm on first use. conda-forge's builds load many shared libraries, and their
 * slower start would flatter us.
 */
function published(name: string, version: string, program: string): string {
  const prefix = join(buildFolder, 'peers', `${program}-${version}`);
  const binary = join(prefix, 'node_modules', name, 'bin', program);
  if (!existsSync(binary)) step('npm', ['install', '--prefix', prefix, '--ignore-scripts', `${name}@${version}`]);
  return binary;
}

export { program as phaseloop } from '../project.ts';

const { arch, env, platform } = process;

export const node = env.NODE24 ?? published(`node-${platform}-${arch}`, '24.24.0', 'node');
export const bun = env.BUN ?? published(`@oven/bun-${platform}-${arch.replace('arm64', 'aarch64')}`, '1.4.4', 'bun');

export const versionOf = (binary: string) =>
  execFileSync(binary, ['--version'], { encoding: 'utf8' }).match(/\d[\d.]+/)?.[0];
