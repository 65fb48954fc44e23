// Runs the `phaseloop` and `cat` commands in the docs' console blocks, and compares what they print.

import assert from 'node:assert/strict';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { binary, execute, root, sanitized } from '../support/phaseloop.js';
import { pages } from './pages.js';

// A copy of what the commands read, so that the files they write land outside the source tree.
const cwd = temporaryFolder();
for (const folder of ['docs', 'test/cases']) cpSync(join(root, folder), join(cwd, folder), { recursive: true });
const bin = temporaryFolder();
symlinkSync(binary, join(bin, 'phaseloop'));

function commandsIn(markdown) {
  return [...markdown.matchAll(/^```console\n(.*?)^```/gms)]
    .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
    .map((entry) => entry.match(/^(?<command>(?:.*\\\n)*.*)\n(?<shown>[\s\S]*)/).groups)
    .filter(({ command }) => /^(phaseloop|cat) /.test(command));
}

const tidy = (output) => `${output.replace(/ +$/gm, '').trimEnd()}\n`;

/** A line of `...` stands for any lines, and `...` within a line for any text. */
function patternFor(shown) {
  const line = (text) =>
    text.trim() === '...' ? '(?:.*\n)*?' : `${text.split('...').map(RegExp.escape).join('.*')}\n`;
  return new RegExp(`^${tidy(shown).split('\n').slice(0, -1).map(line).join('')}$`);
}

// The commands have a user's time limits, which a sanitized build can miss.
for (const { path, text } of sanitized ? [] : pages) {
  for (const { command, shown } of commandsIn(text)) {
    test(`${path}: ${command}`, async () => {
      const env = { PATH: `${bin}:${process.env.PATH}` };
      const { stdout } = await execute('bash', ['-c', `exec 2>&1; ${command}`], { cwd, env });
      if (!patternFor(shown).test(tidy(stdout))) assert.equal(tidy(stdout), tidy(shown));
    });
  }
}
