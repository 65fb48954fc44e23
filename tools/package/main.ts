// ./dev package [FOLDER]
// Makes an archive and an npm tarball of the program, in dist/ unless told otherwise.

import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { projectVersion, stage } from '../install/stage.ts';
import { root, step } from '../project.ts';

const { positionals } = parseArgs({ allowPositionals: true });
const output = resolve(positionals[0] ?? join(root, 'dist'));
const staged = stage({ withLibrary: false });
const version = projectVersion();
const { platform, arch } = process;
mkdirSync(output, { recursive: true });
for (const file of ['README.md', 'LICENSE']) copyFileSync(join(root, file), join(staged, file));

const name = `phaseloop-${version}-${platform}-${arch}`;
const archive = join(output, `${name}.tar.gz`);
const anonymous = ['--owner=0', '--group=0', '--numeric-owner', '--sort=name'];
step('tar', ['-czf', archive, '-C', staged, ...anonymous, `--transform=s,^\\.,${name},`, '.']);

const manifest = {
  name: 'phaseloop',
  version,
  description: 'Every order that your JavaScript can run in, on Node and in browsers, and why',
  license: 'MIT',
  // The program itself, not a script around it: Node's start-up would take longer than most searches.
  bin: { phaseloop: 'bin/phaseloop' },
  os: [platform],
  cpu: [arch],
  libc: ['glibc'],
};
writeFileSync(join(staged, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
step('npm', ['pack', staged, '--loglevel=error', '--pack-destination', output]);

console.log(`${archive}\n${join(output, `phaseloop-${version}.tgz`)}`);
