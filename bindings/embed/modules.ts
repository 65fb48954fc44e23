// modules.ts COMPILER OUTPUT DEPFILE
// Compiles every module under bindings/, and each npm package they import, into the C++ behind
// bindings/engine/embedded.hpp. Only what changed since the last run is compiled again.

import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digest, writeTable } from './blob.ts';
import { root } from './root.ts';

const [compiler, output, depfile] = process.argv.slice(2);
const cache = `${output}.cache`;
const find = (...patterns: string[]) => globSync(patterns, { cwd: root, exclude: ['**/*.d.ts'] }).sort();
const read = (file: string) => readFileSync(join(root, file), 'utf8');

const sources = find('bindings/**/*.ts').filter((file) => !file.startsWith('bindings/embed/'));
/** Carried as they are. */
const tables = find('bindings/**/*.tsv');
const toolFiles = find(
  'bindings/embed/*',
  'bindings/rewrite/**/*.ts',
  'bindings/rewrite/{catch_hooks,lexer}.*',
  'package-lock.json',
  'tsconfig.json',
);
const toolDigest = digest(...toolFiles.map(read));

/** Where each module's script, bytecode and imports are kept, less the extension. */
const entries = new Map<string, string>();
const stale: string[] = [];

async function add(id: string): Promise<void> {
  if (entries.has(id)) return;
  const source = id.startsWith('npm:') ? '' : read(id);
  const entry = join(cache, digest(toolDigest, id, source));
  entries.set(id, entry);
  if (!existsSync(`${entry}.bytecode`)) {
    const { translate } = await import('./translate.ts');
    const { script, packages } = await translate(id, source);
    writeFileSync(`${entry}.js`, script);
    writeFileSync(`${entry}.json`, JSON.stringify(packages));
    stale.push(id, `${entry}.js`, `${entry}.bytecode`);
  }
  await Promise.all(JSON.parse(readFileSync(`${entry}.json`, 'utf8')).map(add));
}

function pruneCache(): void {
  const live = new Set(entries.values());
  for (const file of readdirSync(cache)) {
    if (!live.has(join(cache, file.split('.')[0]))) rmSync(join(cache, file));
  }
}

function writeDepfile(): void {
  // Folders are listed too, so that a new file is noticed.
  const inputs = [...sources, ...tables, ...toolFiles, ...find('bindings/**/')];
  const paths = inputs.map((file) => join(root, file).replaceAll(' ', '\\ '));
  writeFileSync(depfile, `${output}: ${paths.join(' ')}\n`);
}

mkdirSync(cache, { recursive: true });
await Promise.all(sources.map(add));
const [program, ...script] = compiler.endsWith('.js') ? [process.execPath, resolve(compiler)] : [resolve(compiler)];
if (stale.length > 0) execFileSync(program, [...script, ...stale], { stdio: 'inherit' });
writeTable(
  output,
  {
    header: 'bindings/engine/embedded.hpp',
    namespace: 'phaseloop::js',
    name: 'embedded_modules',
    rowType: 'EmbeddedModule',
    byteType: 'std::uint8_t',
  },
  new Map([
    ...Array.from(entries, ([id, entry]) => [id, readFileSync(`${entry}.bytecode`)] as const),
    ...tables.map((id) => [id, readFileSync(join(root, id))] as const),
  ]),
);
pruneCache();
writeDepfile();
