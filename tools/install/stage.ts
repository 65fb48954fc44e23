import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, buildFolder, readJson, step } from '../project.ts';
import { bashCompletion, fishCompletion, zshCompletion } from './completions.ts';
import { readHelp } from './help.ts';
import { licences } from './licences.ts';
import { manPage } from './man_page.ts';

export function projectVersion(): string {
  return readJson<{ version: string }>(buildFolder, 'meson-info/intro-projectinfo.json').version;
}

/** Puts libuv beside the program, and has the program look there and nowhere else. */
function carryLibuv(prefix: string): void {
  const libdir = execFileSync('pkg-config', ['--variable=libdir', 'libuv'], { encoding: 'utf8' }).trim();
  mkdirSync(join(prefix, 'lib/phaseloop'), { recursive: true });
  copyFileSync(join(libdir, 'libuv.so.1'), join(prefix, 'lib/phaseloop/libuv.so.1'));
  step('patchelf', ['--set-rpath', '$ORIGIN/../lib/phaseloop', join(prefix, 'bin/phaseloop')]);
}

function addDocuments(prefix: string): void {
  const help = readHelp(join(buildFolder, 'phaseloop'));
  const documents = {
    'share/man/man1/phaseloop.1': manPage(help, projectVersion()),
    'share/bash-completion/completions/phaseloop': bashCompletion(help),
    'share/zsh/site-functions/_phaseloop': zshCompletion(help),
    'share/fish/vendor_completions.d/phaseloop.fish': fishCompletion(help),
    'share/doc/phaseloop/LICENSES.txt': licences(['native']),
  };
  for (const [path, text] of Object.entries(documents)) {
    mkdirSync(dirname(join(prefix, path)), { recursive: true });
    writeFileSync(join(prefix, path), text);
  }
}

/** Lays out an installation in the build folder and gives its path. It works wherever it is moved to. */
export function stage({ withLibrary }: { withLibrary: boolean }): string {
  build('phaseloop', 'libphaseloop.a');
  const destination = join(buildFolder, 'stage');
  rmSync(destination, { recursive: true, force: true });
  const options = ['--quiet', '--no-rebuild', '--strip', '--tags', withLibrary ? 'runtime,devel' : 'runtime'];
  execFileSync('meson', ['install', '-C', buildFolder, '--destdir', destination, ...options], { stdio: 'pipe' });
  const prefix = join(destination, 'usr/local');
  carryLibuv(prefix);
  addDocuments(prefix);
  return prefix;
}
