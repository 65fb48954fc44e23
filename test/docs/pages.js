import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/phaseloop.js';

export const pages = globSync(['README.md', 'docs/**/*.md'], { cwd: root })
  .sort()
  .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));
