// conda-forge has libuv, QuickJS and zlib only as native binaries, so WebAssembly takes their sources from Debian 13.

import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { step } from '../project.ts';
import { type Correction, libuvCorrections, quickjsCorrections } from './corrections.ts';

export const libraries = [
  {
    name: 'libuv',
    version: '1.50.0',
    inPool: 'libu/libuv1/libuv1_1.50.0.orig.tar.gz',
    sha256: 'ec9de6ecf2a780fd2afb3b007947d2cd57c3bb17f3b9e721a66774980d35cd4d',
    corrections: libuvCorrections,
  },
  {
    name: 'quickjs',
    version: '2025.04.26',
    inPool: 'q/quickjs/quickjs_2025.04.26.orig.tar.xz',
    sha256: 'ec81da5b3249ed648dbc7df4a1654988910e66a118d9b71cb63534216efcfbbe',
    corrections: quickjsCorrections,
  },
  {
    name: 'zlib',
    version: '1.3.1',
    inPool: 'z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz',
    sha256: '60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb',
  },
];

const digest = (data: string | Buffer) => createHash('sha256').update(data).digest('hex');

function fail(message: string): never {
  console.error(`dev: ${message}`);
  process.exit(2);
}

/** The Debian mirror that this machine's apt uses, if it has one. */
function debianMirror(): string | undefined {
  const args = ['indextargets', '--no-release-info', '--format', '$(REPO_URI)'];
  const { stdout } = spawnSync('apt-get', args, { encoding: 'utf8' });
  return stdout?.split('\n').find((address) => address.endsWith('/debian/'));
}

function download(inPool: string, sha256: string, archive: string): void {
  const mirror = debianMirror();
  if (!mirror) fail(`get pool/main/${inPool} from a Debian mirror, and save it as ${archive}`);
  const asUser = '-oAPT::Sandbox::User=root';
  step('/usr/lib/apt/apt-helper', [
    '-qq',
    asUser,
    'download-file',
    `${mirror}pool/main/${inPool}`,
    archive,
    `SHA256:${sha256}`,
  ]);
}

function correct(folder: string, { file, before, insert }: Correction): void {
  const parts = readFileSync(join(folder, file), 'utf8').split(before);
  if (parts.length !== 2) fail(`${file} must contain this exactly once: ${before}`);
  writeFileSync(join(folder, file), parts.join(insert + before));
}

/** Leaves each library's source in a folder of its name. */
export function unpackSources(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const { name, inPool, sha256, corrections = [] } of libraries) {
    const archive = join(folder, basename(inPool));
    const unpacked = join(folder, name);
    const stamp = join(unpacked, `.${digest(JSON.stringify([sha256, corrections]))}`);
    if (existsSync(stamp)) continue;
    if (!existsSync(archive)) download(inPool, sha256, archive);
    if (digest(readFileSync(archive)) !== sha256) fail(`${archive} is not the pinned file; delete it and try again`);
    rmSync(unpacked, { recursive: true, force: true });
    mkdirSync(unpacked);
    step('tar', ['-xmf', archive, '-C', unpacked, '--strip-components=1']);
    for (const correction of corrections) correct(unpacked, correction);
    writeFileSync(stamp, '');
  }
}
