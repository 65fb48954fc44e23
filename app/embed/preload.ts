// preload.ts OUTPUT DEPFILE
// Bundles the script that `hunt` loads into the user's Node.

import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../../bindings/embed/root.ts';

const [output, depfile] = process.argv.slice(2);

// A Node that is too old, or may not write the log, must still parse the file, and then run as if it were not there.
const guard = `'use strict';
if (parseInt(process.versions.node) < 18 || (process.permission && !process.permission.has('fs.write', __dirname))) return;`;

const { metafile } = buildSync({
  absWorkingDir: root,
  entryPoints: ['app/commands/hunt/preload/main.ts'],
  outfile: resolve(output),
  bundle: true,
  platform: 'node',
  target: 'es2018',
  banner: { js: guard },
  metafile: true,
});

const dependencies = Object.keys(metafile.inputs).map((input) => join(root, input).replaceAll(' ', '\\ '));
writeFileSync(depfile, `${output}: ${dependencies.join(' ')}\n`);
