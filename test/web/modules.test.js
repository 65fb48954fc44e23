// Code as a bundler would take it.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { phaseloop, root, sanitized } from '../support/phaseloop.js';
import { outputOf, runPage } from './page.js';

const json = JSON.stringify;

test("a package's browser condition, browser field and module field choose its files", async () => {
  const files = {
    'node_modules/a/package.json': json({ exports: { node: './node.js', browser: './web.js' } }),
    'node_modules/a/web.js': "export default 'a';",
    'node_modules/b/package.json': json({ main: 'main.js', browser: { './io.js': './web.js', fs: false } }),
    'node_modules/b/main.js': "exports.b = require('./io') + Object.keys(require('fs')).length + require('a').default;",
    'node_modules/b/io.js': "throw new Error('for Node');",
    'node_modules/b/web.js': "module.exports = require('./word.json');",
    'node_modules/b/word.json': '"b"',
    'node_modules/c/package.json': json({ main: 'main.js', module: 'esm.js' }),
    'node_modules/c/esm.js': "export const c = 'c';",
  };
  const source = `import a from 'a'; import * as all from 'b'; import { c } from 'c';
    console.log(a, all.b, c, (await import('b')).default === all.default);`;
  assert.equal(await outputOf(source, { files }), 'a b0a c true');
});

test('a relative import may leave out its extension, or name JSON or a style sheet', async () => {
  const files = {
    'word.ts': "export const word: string = 'é';",
    'data.json': '\ufeff[1]',
    'look.css': 'body { top: 2px }',
  };
  const source = `import { word } from './word'; import data from './data.json'; import './look.css';
    console.log(word, data[0], getComputedStyle(document.body).top);`;
  assert.equal(await outputOf(source, { files }), 'é 1 2px');
});

test('process.env.NODE_ENV is filled in where it is read, and no process exists', async () => {
  const source = `import './other.js'
    process.env.NODE_ENV === 'production' || console.log('process.env.NODE_ENV', typeof process);
    console.log(process.env.NODE_ENV);`;
  const cwd = temporaryFolder({ 'main.mjs': source, 'other.js': '' });
  const outputIn = async (NODE_ENV) =>
    (await phaseloop(['--host', 'chromium', 'main.mjs'], { cwd, env: { NODE_ENV } })).stdout;
  assert.equal(await outputIn(''), 'process.env.NODE_ENV undefined\ndevelopment\n');
  assert.equal(await outputIn('production'), 'production\n');
});

test('what cannot be imported is named', async () => {
  for (const [specifier, message] of [
    ['missing', /"missing".*import map.*node_modules/],
    ['./App.vue', /Importing App\.vue/],
    ['./App.svelte', /needs the package svelte/],
  ]) {
    const { stderr } = await runPage(`import '${specifier}';`, { files: { 'App.vue': '', 'App.svelte': '' } });
    assert.match(stderr, message);
  }
});

describe('JSX is compiled as the file or its tsconfig.json says', () => {
  const library = (name) => ({
    [`node_modules/${name}/index.js`]: `exports.createElement = exports.h = () => 'classic ${name}';`,
    [`node_modules/${name}/jsx-runtime.js`]: `exports.jsx = () => 'automatic ${name}';`,
    [`node_modules/${name}/package.json`]: json({
      exports: { '.': './index.js', './jsx-runtime': './jsx-runtime.js' },
    }),
  });
  for (const [head, compilerOptions, expected, host = 'chromium'] of [
    ["import React from 'react';", {}, 'classic react'],
    ["import 'react';", {}, 'automatic react'],
    ["import { h } from 'preact';", {}, 'classic preact'],
    ["import React from 'react';", { jsx: 'react-jsx', jsxImportSource: 'preact' }, 'automatic preact'],
    ['/** @jsxImportSource preact */', { jsx: 'react' }, 'automatic preact'],
    ["/** @jsx make */ const make = () => 'own';", { jsx: 'react-jsx' }, 'own'],
    ["require('react');", { jsx: 'react-jsx' }, 'automatic react', 'node'],
  ]) {
    test(`${head} with ${json(compilerOptions)} on ${host}`, async () => {
      const files = { ...library('react'), ...library('preact'), 'tsconfig.json': json({ compilerOptions }) };
      assert.equal(await outputOf(`${head}\nconsole.log(<p />);`, { name: 'a.tsx', files, host }), expected);
    });
  }
});

test("explain folds React's listeners, and names the handler that was called", { skip: sanitized }, async () => {
  const cwd = temporaryFolder({
    'app.jsx': `import { createRoot } from 'react-dom/client';
      function save() { console.log('saved'); }
      createRoot(document.body.appendChild(document.createElement('div'))).render(<button onClick={save}>Save</button>);`,
  });
  symlinkSync(join(root, 'node_modules'), join(cwd, 'node_modules'));
  const { stdout } = await phaseloop(['explain', '--host', 'chromium', '--input', 'click button', 'app.jsx'], { cwd });
  assert.match(stdout, /steps inside react-dom\n.*click listener\(save\) +app\.jsx:2 [^\n]*\n +> saved/s);
  assert.doesNotMatch(stdout, / listener /);
});
