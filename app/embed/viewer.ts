// viewer.ts OUTPUT DEPFILE
// Bundles app/viewer into one page, with a gap for the document that app/viewer/page.cpp fills.

import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../../bindings/embed/root.ts';

const [output, depfile] = process.argv.slice(2);
const template = 'app/viewer/page.html';

const { outputFiles, metafile } = buildSync({
  absWorkingDir: root,
  entryPoints: ['app/viewer/main.tsx', 'app/viewer/style/main.css'],
  outdir: 'viewer',
  bundle: true,
  minify: true,
  target: 'es2024',
  metafile: true,
  write: false,
});
const [script, style] = outputFiles.map(({ text }) => text);
const inputs = Object.keys(metafile.inputs);

// People pass the page on by itself, so it carries the licences of all that is in it.
const packages = new Set(inputs.flatMap((input) => input.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
const licences = Map.groupBy(['.', ...packages], (folder) => readFileSync(join(root, folder, 'LICENSE'), 'utf8'));
const notices = [...licences].map(([text, folders]) => {
  const names = folders.map((folder) => (folder === '.' ? 'phaseloop' : folder.replace('node_modules/', '')));
  return `${names.join(', ')}\n\n${text}`;
});

const parts: Record<string, string> = {
  '@HASH@': createHash('sha256').update(script).digest('base64'),
  '@STYLE@': `<style>${style}</style>`,
  '@DOCUMENT@': '<script type="application/json" id="document">@DOCUMENT@</script>',
  '@SCRIPT@': `<script>${script}</script>\n<!--\n${notices.join('\n')}-->`,
};
const page = readFileSync(join(root, template), 'utf8').replace(/@[A-Z]+@/g, (name) => parts[name]);
writeFileSync(output, page);

const dependencies = [template, ...inputs].map((input) => join(root, input).replaceAll(' ', '\\ '));
writeFileSync(depfile, `${output}: ${dependencies.join(' ')}\n`);
