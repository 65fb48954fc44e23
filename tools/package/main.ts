// ./dev package [--native] [FOLDER]
// Makes an archive for Linux, an npm tarball for every system and the static site, in dist/ unless told otherwise.
// With --native it makes only the archive, and needs no Emscripten.

import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { licences } from '../install/licences.ts';
import { projectVersion, stage } from '../install/stage.ts';
import { root, step } from '../project.ts';
import { buildForWebAssembly } from '../wasm/build.ts';
import { oldestNode } from '../wasm/launcher.ts';

const { values, positionals } = parseArgs({ options: { native: { type: 'boolean' } }, allowPositionals: true });
const output = resolve(positionals[0] ?? join(root, 'dist'));
const staged = stage({ withLibrary: false });
const version = projectVersion();

function makeArchive(): string {
  const name = `phaseloop-${version}-${process.platform}-${process.arch}`;
  const archive = join(output, `${name}.tar.gz`);
  const anonymous = ['--owner=0', '--group=0', '--numeric-owner', '--sort=name'];
  step('tar', ['-czf', archive, '-C', staged, ...anonymous, `--transform=s,^\\.,${name},`, '.']);
  return archive;
}

function makeTarball(): string {
  const manifest = {
    name: 'phaseloop',
    version,
    description: 'Every order that your JavaScript can run in, on Node and in browsers, and why',
    license: 'MIT',
    bin: { phaseloop: 'bin/phaseloop.cjs' },
    engines: { node: `>=${oldestNode}` },
  };
  writeFileSync(join(staged, 'share/doc/phaseloop/LICENSES.txt'), licences(['native', 'wasm']));
  writeFileSync(join(staged, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  step('npm', ['pack', staged, '--loglevel=error', '--pack-destination', output]);
  return join(output, `phaseloop-${version}.tgz`);
}

mkdirSync(output, { recursive: true });
for (const file of ['README.md', 'LICENSE']) copyFileSync(join(root, file), join(staged, file));
console.log(makeArchive());
if (!values.native) {
  const { site } = buildForWebAssembly({ commands: join(staged, 'bin'), site: join(output, 'site') });
  console.log(`${makeTarball()}\n${site}`);
}
