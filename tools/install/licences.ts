import { globSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readJson, root } from '../project.ts';

/** The conda-forge packages whose code is in the program, or beside it. */
const nativeLibraries = [
  'libuv',
  'quickjs',
  'spdlog',
  'fmt',
  'cli11',
  'nlohmann_json',
  'cpp-httplib',
  'openssl',
  'zlib',
];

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

/** Our licence, then those of everything that the program embeds. */
export function licences(): string {
  return [
    section('phaseloop', textsOf('LICENSE', root)),
    ...nativeLibraries.map(nativeLicence),
    section('libstdc++ and libgcc', textsOf('share/licenses/gcc/*', environment)),
    ...npmLicences(),
  ].join('\n\n');
}
