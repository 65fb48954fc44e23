// ./dev lint [--fix] [FILE...]
// Checks the named files and folders, or the whole tree.

import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, extname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../project.ts';
import { clangTidyCommands } from './clang_tidy.ts';

const { values, positionals } = parseArgs({ options: { fix: { type: 'boolean' } }, allowPositionals: true });
const paths = positionals.map((path) => resolve(path));
const missing = paths.find((path) => !existsSync(path));
if (missing) {
  console.error(`dev: there is no ${missing}`);
  process.exit(2);
}

process.chdir(root);
const listFiles = (...pathspecs: string[]) =>
  execFileSync('git', ['ls-files', '-z', '-co', '--exclude-standard', '--', ...pathspecs], { encoding: 'utf8' })
    .split('\0')
    .filter(existsSync);
const files = listFiles(...paths);

/** A script without an extension is known by its first line. */
function kindOf(file: string): string {
  if (extname(file) !== '') return extname(file);
  const interpreter = readFileSync(file, 'utf8').match(/^#!.*\b(bash|python)/)?.[1];
  return { bash: '.sh', python: '.py' }[interpreter ?? ''] ?? '';
}

const ofKind = (...kinds: string[]) => files.filter((file) => kinds.includes(kindOf(file)));
const over = (list: string[], ...command: string[]) => (list.length > 0 ? [[...command, ...list]] : []);
const npmTool = (name: string) => join('node_modules/.bin', name);
const fixing = (yes: string[], no: string[] = []) => (values.fix ? yes : no);

const web = ofKind('.ts', '.tsx', '.js', '.mjs', '.cjs', '.json', '.css');
const projects =
  ofKind('.ts', '.tsx').length > 0 ? listFiles('*tsconfig.json').filter((file) => !file.startsWith('test/')) : [];
const commands = [
  ...over(ofKind('.cpp', '.hpp', '.c'), 'clang-format', ...fixing(['-i'], ['--dry-run', '--Werror'])),
  ...over(web, npmTool('biome'), 'check', '--error-on-warnings', '--no-errors-on-unmatched', ...fixing(['--write'])),
  ...projects.map((project) => [npmTool('tsc'), '--project', project]),
  ...over(ofKind('.sh', '.bash'), 'shellcheck'),
  ...over(ofKind('.py'), 'ruff', 'check', '--quiet', ...fixing(['--fix'])),
  ...clangTidyCommands(ofKind('.cpp', '.hpp')),
];

const failed = new Set<string>();

async function work(): Promise<void> {
  for (let command = commands.shift(); command; command = commands.shift()) {
    const [tool, ...args] = command;
    await new Promise<void>((done) => {
      execFile(tool, args, { maxBuffer: Infinity }, (error, stdout, stderr) => {
        if (error) {
          failed.add(basename(tool));
          console.log(stdout + stderr || error.message);
        }
        done();
      });
    });
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(failed.size > 0 ? `lint: faults from ${[...failed].join(', ')}` : `lint: ${files.length} files are clean`);
process.exitCode = failed.size > 0 ? 1 : 0;
