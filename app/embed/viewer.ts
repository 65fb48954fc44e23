// viewer.ts OUTPUT DEPFILE
// Makes the page that the program carries. app/viewer/page.cpp fills in its document.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../bindings/embed/root.ts';
import { bundlePage } from './page.ts';

const [output, depfile] = process.argv.slice(2);
const { html, inputs } = bundlePage('app/viewer/main.tsx');
writeFileSync(output, html);

const dependencies = ['app/embed/page.ts', ...inputs].map((input) => join(root, input).replaceAll(' ', '\\ '));
writeFileSync(depfile, `${output}: ${dependencies.join(' ')}\n`);
