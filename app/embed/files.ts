// files.ts OUTPUT FILE...
// Run from the build folder. Writes the C++ behind app/cli/embedded_files.hpp.

import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { writeTable } from '../../bindings/embed/blob.ts';
import { root } from '../../bindings/embed/root.ts';

function nameOf(file: string): string {
  const inBuild = relative('.', file);
  return inBuild.startsWith('..') ? relative(root, resolve(file)) : inBuild;
}

const [output, ...files] = process.argv.slice(2);
writeTable(
  output,
  {
    header: 'app/cli/embedded_files.hpp',
    namespace: 'phaseloop::app',
    name: 'embedded_files',
    rowType: 'EmbeddedFile',
    byteType: 'char',
  },
  new Map(files.map((file) => [nameOf(file), readFileSync(file)])),
);
