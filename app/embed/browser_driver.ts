// browser_driver.ts OUTPUT DEPFILE
// Bundles the script with which `verify` drives a real browser.

import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../../bindings/embed/root.ts';

const [output, depfile] = process.argv.slice(2);

const { metafile } = buildSync({
  absWorkingDir: root,
  entryPoints: ['app/commands/verify/driver/main.ts'],
  outfile: resolve(output),
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node18',
  metafile: true,
});

const dependencies = Object.keys(metafile.inputs).map((input) => join(root, input).replaceAll(' ', '\\ '));
writeFileSync(depfile, `${output}: ${dependencies.join(' ')}\n`);
