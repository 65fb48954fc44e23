import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/phaseloop.js';
import { pages } from './pages.js';

function linkedFiles({ path, text }) {
  const prose = text.replace(/^```.*?^```/gms, '').replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!\w+:)([^)#\s]+)/g)].map(([, target]) => join(dirname(path), target));
}

test('every link in the docs leads to a file', () => {
  const broken = pages.flatMap((page) =>
    linkedFiles(page)
      .filter((file) => !existsSync(join(root, file)))
      .map((file) => `${page.path} -> ${file}`),
  );
  assert.deepEqual(broken, []);
});

test('the README links to every page of the manual', () => {
  const listed = pages.filter(({ path }) => path === 'README.md').flatMap(linkedFiles);
  const unlisted = pages.map(({ path }) => path).filter((path) => dirname(path) === 'docs' && !listed.includes(path));
  assert.deepEqual(unlisted, []);
});
