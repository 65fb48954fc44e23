import { globSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readJson, root } from '../project.ts';
import { sourcesFolder, wasmEnvironment } from '../wasm/places.ts';
import { libraries } from '../wasm/sources.ts';

/** The conda-forge packages whose code is in every build, and those that are only in the native one or beside it. */
const headerLibraries = ['spdlog', 'fmt', 'cli11', 'nlohmann_json'];
const nativeLibraries = ['libuv', 'quickjs', 'cpp-httplib', 'openssl', 'zlib'];

const environment = dirname(dirname(process.execPath));

function textsOf(pattern: string, folder: string): string {
  return globSync(pattern, { cwd: folder })
    .map((file) => join(folder, file))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file, 'utf8').trim())
    .join('\n\n');
}

const section = (title: string, text: string) => `${title}\n${'='.repeat(title.length)}\n\n${text}\n`;

/** conda leaves a package's licence in its download cache, not in the environment. */
function nativeLicence(name: string): string {
  const [record] = globSync(`conda-meta/${name}-[0-9]*.json`, { cwd: environment });
  const { version, link } = readJson<{ version: string; link: { source: string } }>(environment, record);
  const text = textsOf('info/licenses/**', link.source);
  if (!text) throw new Error(`${name}'s licence is gone from ${link.source}. Remove ${environment} and try again.`);
  return section(`${name} ${version}`, text);
}

function npmLicences(): string[] {
  type Lock = { packages: Record<string, { version: string; license?: string; dev?: boolean }> };
  return Object.entries(readJson<Lock>(root, 'package-lock.json').packages)
    .filter(([path, { dev }]) => path !== '' && !dev)
    .map(([path, { version, license }]) => {
      const text = textsOf('{LICEN[CS]E,Licen[cs]e,licen[cs]e,NOTICE}*', join(root, path));
      return section(`${path.split('node_modules/').at(-1)} ${version}`, text || `Licensed under ${license}.`);
    });
}

const byEngine = {
  native: () => [
    ...nativeLibraries.map(nativeLicence),
    section('libstdc++ and libgcc', textsOf('share/licenses/gcc/*', environment)),
  ],
  wasm: () => [
    ...libraries.map(({ name, version }) =>
      section(`${name} ${version}`, textsOf('LICENSE', join(sourcesFolder, name))),
    ),
    section(
      "Emscripten's C and C++ libraries",
      textsOf(
        'lib/emscripten-*/{LICENSE,system/lib/libc/musl/COPYRIGHT,system/lib/libcxx/LICENSE.TXT}',
        wasmEnvironment,
      ),
    ),
  ],
};

export type EngineName = keyof typeof byEngine;

/** Our licence, then those of everything that these builds embed. */
export function licences(engines: EngineName[]): string {
  return [
    section('phaseloop', textsOf('LICENSE', root)),
    ...engines.flatMap((engine) => byEngine[engine]()),
    ...headerLibraries.map(nativeLicence),
    ...npmLicences(),
  ].join('\n\n');
}
