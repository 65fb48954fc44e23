// ./dev install [PREFIX]

import { cpSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { stage } from './stage.ts';

const { positionals } = parseArgs({ allowPositionals: true });
const prefix = resolve(positionals[0] ?? join(homedir(), '.local'));
const staged = stage({ withLibrary: true });
try {
  // Following links, since a prefix's bin or share is often one.
  cpSync(staged, prefix, { recursive: true, dereference: true });
} catch (error) {
  console.error(`dev: cannot install in ${prefix}: ${(error as Error).message}`);
  process.exit(1);
}

const bin = join(prefix, 'bin');
console.log(`Installed ${join(bin, 'phaseloop')}`);
if (!process.env.PATH?.split(delimiter).includes(bin)) console.log(`Add ${bin} to PATH to run it by name.`);
