// Parsing the standard library and the other headers is most of clang-tidy's time, so it is given one file for each
// top-level folder, which includes all the others.

import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, buildFolder, readJson, root } from '../project.ts';

/** Where g++ looks unasked. conda-forge's clang-tidy knows neither of the environment's headers nor of stddef.h. */
function compilerIncludePath(): string[] {
  const { stderr } = spawnSync('g++', ['-E', '-v', '-xc++', '/dev/null'], { encoding: 'utf8' });
  return stderr.match(/(?<=^ )\/\S+$/gm) ?? [];
}

/** Every include path and macro that the build uses anywhere. */
function compilerFlags(): string[] {
  build('build.ninja');
  type Target = { target_sources: { language?: string; parameters: string[] }[] };
  const parameters = readJson<Target[]>(buildFolder, 'meson-info/intro-targets.json')
    .flatMap((target) => target.target_sources)
    .flatMap((group) => (group.language === 'cpp' ? group.parameters : []));
  const fromBuild = new Set(parameters.filter((flag) => /^-(D(?!NDEBUG)|isystem)/.test(flag)));
  return ['-std=c++23', `-I${root}`, ...fromBuild, ...compilerIncludePath().map((folder) => `-idirafter${folder}`)];
}

/** A file with a `main` of its own cannot share a batch, nor can two that define the same C functions. */
function batchOf(file: string): string {
  const program = /^(tools|docs|test\/(?!unit|support)|app\/real\/shim\/steady_clock)/.test(file);
  return program ? file.replace(/\W/g, '_') : file.split('/')[0];
}

export function clangTidyCommands(files: string[]): string[][] {
  if (files.length === 0) return [];
  const flags = compilerFlags();
  const folder = join(buildFolder, 'lint');
  mkdirSync(folder, { recursive: true });
  const batches = [...Map.groupBy(files, batchOf)].sort(([, a], [, b]) => b.length - a.length);
  return batches.map(([name, members]) => {
    const batch = join(folder, `${name}.cpp`);
    writeFileSync(batch, members.map((file) => `#include "${file}"\n`).join(''));
    return ['clang-tidy', '--quiet', '--config-file=.clang-tidy', batch, '--', ...flags];
  });
}
