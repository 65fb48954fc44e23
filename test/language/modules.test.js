import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { runScript } from '../support/phaseloop.js';
import { assertLikeNode } from './like_node.js';

const json = JSON.stringify;
const commonJs = 'exports.file = __filename;';
const esModule = 'export const file = import.meta.filename;';

const tree = {
  'package.json': json({
    name: 'app',
    exports: { './self': './lib/a.js' },
    imports: { '#a': { import: './lib/b.mjs', default: './lib/a.js' }, '#lib/*': './lib/*.js', '#dep': 'plain' },
  }),
  'lib/a.js': commonJs,
  'lib/b.mjs': esModule,
  'lib/index.js': commonJs,
  'lib/naïve 文件#1.js': commonJs,
  'lib/data.json': json({ file: 'json' }),
  'linked/index.js': commonJs,
  'node_modules/plain/package.json': json({ main: 'source' }),
  'node_modules/plain/source/index.js': commonJs,
  'node_modules/plain/extra.js': commonJs,
  'node_modules/@scope/dual/package.json': json({
    exports: {
      '.': { browser: './no.js', node: { import: './esm.mjs', require: './cjs.js' } },
      './parts/*': './parts/*.js',
      './parts/special/*': ['not-a-path', './special/*.js'],
      './parts/secret': null,
      './escape': './../plain/extra.js',
    },
  }),
  'node_modules/@scope/dual/esm.mjs': esModule,
  'node_modules/@scope/dual/cjs.js': commonJs,
  'node_modules/@scope/dual/parts/one.js': commonJs,
  'node_modules/@scope/dual/parts/secret.js': commonJs,
  'node_modules/@scope/dual/special/two.js': commonJs,
  'node_modules/typed/package.json': json({ type: 'module', exports: './main.js' }),
  'node_modules/typed/main.js': esModule,
  'node_modules/untyped/index.js': esModule,
  'node_modules/broken/package.json': '{',
};

const specifiers = [
  ...['./lib/a', './lib/a.js', './lib', './lib/', './lib/data', './lib/b.mjs', './lib/../lib/a.js', './nothing'],
  ...[
    './lib/naïve 文件#1.js',
    './lib/na%C3%AFve%20文件%231.js',
    './lib/b.mjs?again',
    'app/self',
    '#a',
    '#lib/a',
    '#dep',
  ],
  ...[
    '#unknown',
    'plain',
    'plain/extra',
    'plain/extra.js',
    '@scope/dual',
    '@scope/dual/parts/one',
    '@scope/dual/cjs.js',
  ],
  ...['@scope/dual/parts/special/two', '@scope/dual/parts/secret', '@scope/dual/escape', 'typed', 'untyped', 'link'],
  ...['broken', 'absent', 'node:absent', 'https://example.test/a.js'],
];

describe('modules load as on Node', { concurrency: true }, () => {
  for (const [how, load] of Object.entries({ require: 'require(specifier)', import: 'await import(specifier)' })) {
    test(`${how} resolves each kind of specifier`, () => {
      const main = `(async () => {
        for (const specifier of ${json(specifiers)}) {
          try { console.log(specifier, (${load}).file); } catch (error) { console.log(specifier, error.code); }
        }
      })();`;
      const link = (folder) => symlinkSync('../linked', join(folder, 'node_modules/link'));
      return assertLikeNode({ ...tree, 'main.js': main }, ['main.js'], link);
    });
  }

  test('the module object, the cache and cycles', () =>
    assertLikeNode(
      {
        'main.js': `exports.early = 1;
          console.log(require('./a'), module.id, module.children.length, require.main === module, this === exports);
          delete require.cache[require.resolve('./a')];
          require('./a');
          for (const attempt of [1, 2]) try { require('./throws'); } catch (error) { console.log(error); }
          console.log(Object.keys(require.cache), require('node:module').createRequire(__filename)('./a').parent);`,
        'a.js': `console.log(require('./main'), module.loaded); exports.parent = module.parent.filename; return;`,
        'throws.js': `console.log('runs'); throw 'thrown';`,
      },
      ['main.js'],
    ));

  test('ES modules and CommonJS import each other', () =>
    assertLikeNode(
      {
        'main.mjs': `import whole, { named, passedOn } from './exports.cjs';
          import * as everything from './exports.cjs';
          import data from './data.json' with { type: 'json' };
          import util, { format as f } from 'node:util';
          import { count, step } from './live.mjs';
          step();
          console.log(whole, named, passedOn, Object.keys(everything), data, f === util.format, count);
          console.log(import.meta.url, import.meta.dirname, import.meta.resolve('./x y.js'), import.meta.main);
          console.log((await new Function('name', 'return import(name)')('node:path')).sep);`,
        'exports.cjs': `const named = require('./live.mjs').default;
          module.exports = { named, ...require('./more.cjs') };
          for (const file of ['./awaits.mjs', './main.mjs']) try { require(file); } catch (e) { console.log(e.code); }`,
        'more.cjs': `exports.passedOn = require('./live.mjs').__esModule;`,
        'live.mjs': 'export let count = 0; export const step = () => count++; export default "default";',
        'awaits.mjs': 'await 0;',
        'data.json': '\ufeff[1]',
      },
      ['main.mjs'],
    ));

  test('a module that throws is reported once, to its importer', () =>
    assertLikeNode(
      {
        'main.mjs': `process.on('unhandledRejection', () => console.log('unhandled'));
          for (const file of ['./now.mjs', './now.mjs', './later.mjs', './syntax.mjs', './link.mjs']) {
            await import(file).catch((error) => console.log(error.name, error.message));
          }`,
        'now.mjs': 'throw new Error("now");',
        'later.mjs': 'import "./awaits.mjs"; throw new Error("later");',
        'awaits.mjs': 'await new Promise(setImmediate);',
        'syntax.mjs': 'let a; let a;',
        'link.mjs': 'import { absent } from "./awaits.mjs";',
      },
      ['main.mjs'],
    ));

  test('--require runs first', () =>
    assertLikeNode({ 'setup.js': 'global.ready = true;', 'main.js': 'console.log(ready);' }, [
      '--require',
      './setup.js',
      'main.js',
    ]));

  test('a store outlives an await in a file that never names async_hooks', () =>
    assertLikeNode(
      {
        'main.js': `const { storage } = require('./context');
          storage.run('request', async () => { await new Promise(setImmediate); console.log(storage.getStore()); });`,
        'context.js': `exports.storage = new (require('async_hooks').AsyncLocalStorage)();`,
      },
      ['main.js'],
    ));
});

describe('modules beyond Node', { concurrency: true }, () => {
  test('TypeScript runs with its enums and parameter properties, and keeps its lines', async () => {
    const files = { 'shape.ts': 'export interface Shape { sides: number }\nexport enum Kind { Round, Square }' };
    const source = `import { Kind, Shape } from './shape.ts';
      class Box<T> {
        constructor(readonly content: T) {}
      }
      console.log(new Box<Shape>({ sides: Kind.Square }).content.sides);
      throw new Error('here' as string);`;
    const { stdout, stderr } = await runScript(source, { name: 'main.ts', files });
    assert.equal(stdout, '1\n');
    assert.match(stderr, /main\.ts:6\n {6}throw new Error\('here' as string\);\n {21}\^\n/);
  });

  test('a native addon is refused by name', async () => {
    const { stderr, exitCode } = await runScript('require("./fast")', { files: { 'fast.node': '' } });
    assert.match(stderr, /Cannot load the native addon .*fast\.node/);
    assert.equal(exitCode, 1);
  });

  test('Node 18 cannot require an ES module, and Node 10 ignores exports', async () => {
    const files = {
      'a.mjs': '',
      'node_modules/both/package.json': json({ main: 'old.js', exports: './new.js' }),
      'node_modules/both/old.js': 'console.log("old")',
      'node_modules/both/new.js': 'console.log("new")',
    };
    const source = 'require("both"); try { require("./a.mjs") } catch (error) { console.log(error.code) }';
    assert.equal((await runScript(source, { files, args: ['--host', 'node18'] })).stdout, 'new\nERR_REQUIRE_ESM\n');
    assert.equal((await runScript(source, { files, args: ['--host', 'node10'] })).stdout, 'old\n');
  });
});

test('the built-ins that the engine lacks', () =>
  assertLikeNode(
    {
      'main.js': `const date = new Date(2020, 0, 2, 0, 4, 5);
        console.log(date.toLocaleString('en-US').replace(/\\s/g, ' '), date.toLocaleDateString('en-US'));
        console.log([1234567.891234, -0.5, 1000].map((value) => value.toLocaleString('en-US')));
        console.log((5).toLocaleString('en-US', { minimumFractionDigits: 2 }));
        console.log(/(a)(b)?/.test('cat'), 'x'.match(/y/), RegExp.$1, RegExp.$2, RegExp.lastMatch);`,
    },
    ['main.js'],
  ));
