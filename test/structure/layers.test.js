// Holds every include and import to the layers that docs/architecture.md describes.

import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/phaseloop.js';

/** From the bottom up. A file may use its own layer and those before it, but no other folder of the same row. */
const layers = [
  ['core/'],
  ['core/driver/real/', 'core/driver/virtual/'],
  ['phases/node/', 'phases/browser/'],
  ['bindings/'],
  ['app/cli/', 'app/embed/'],
  ['app/viewer/', 'app/real/'],
  ['app/analysis/'],
  ['app/commands/'],
  globSync('app/commands/*/', { cwd: root }).map((folder) => `${folder}/`),
  ['app/'],
  ['wasm/host/', 'wasm/port/'],
  ['wasm/launcher/', 'wasm/site/'],
  ['tools/'],
  ['test/'],
];

/** Pairs that the layers alone would allow. */
const forbidden = [
  ['bindings/common/', 'bindings/node/'],
  ['bindings/common/', 'bindings/web/'],
  ['bindings/node/', 'bindings/web/'],
  ['bindings/web/', 'bindings/node/'],
  ['bindings/', 'core/driver/real/'],
];

function placeOf(file) {
  const places = layers.flatMap((folders, height) => folders.map((folder) => ({ folder, height })));
  return places.filter(({ folder }) => file.startsWith(folder)).sort((a, b) => b.folder.length - a.folder.length)[0];
}

function isAllowed(file, target) {
  const [from, to] = [placeOf(file), placeOf(target)];
  if (forbidden.some(([user, used]) => file.startsWith(user) && target.startsWith(used))) return false;
  // Only the library's front door chooses a driver for the loop.
  if (/^phases\/(?!node\/simple_run)/.test(file) && /^core\/driver\/(real|virtual)\//.test(target)) return false;
  return from.folder === to.folder || to.height < from.height;
}

/** What a file includes, imports, or names as a module to load. */
function targetsOf(file, text) {
  const named = text.matchAll(/"((?:core|phases|bindings|app|wasm|tools|test)\/[\w/]+\.(?:hpp|ts))"/g);
  const imported = text.matchAll(/(?:from |import |import\(|require\()'([^']+)'/g);
  const resolved = [...imported].flatMap(([, specifier]) => {
    if (specifier.startsWith('.')) return posix.join(posix.dirname(file), specifier);
    const isOurBuiltin = specifier.startsWith('node:') && /^bindings\/(?!embed)/.test(file);
    return isOurBuiltin ? `bindings/node/lib/${specifier.slice('node:'.length)}.ts` : [];
  });
  return [...[...named].map(([, path]) => path), ...resolved];
}

const faultsIn = (file, text) =>
  targetsOf(file, text)
    .filter((target) => !isAllowed(file, target))
    .map((target) => `${file} uses ${target}`);

test('no include or import points up a layer, or from one command to another', () => {
  const files = globSync('{core,phases,bindings,app,wasm}/**/*.{hpp,cpp,ts,tsx}', { cwd: root });
  assert.ok(files.length > 500);
  assert.deepEqual(
    files.flatMap((file) => faultsIn(file, readFileSync(join(root, file), 'utf8'))),
    [],
  );
});

test('each kind of wrong use is noticed', () => {
  for (const [file, text] of [
    ['core/loop/monitor.hpp', '#include "phases/node/loop.hpp"'],
    ['core/driver/virtual/poll_set.cpp', '#include "core/driver/real/real_socket.hpp"'],
    ['phases/node/poll.cpp', '#include "core/driver/virtual/virtual_driver.hpp"'],
    ['app/commands/compare/report.cpp', '#include "app/commands/races/report.hpp"'],
    ['app/analysis/causes.cpp', '#include "app/commands/commands.hpp"'],
    ['bindings/common/abort.ts', "require('../node/emitter.ts')"],
    ['bindings/common/blob.ts', "import { Readable } from 'node:stream';"],
    ['bindings/embed/modules.ts', "import { root } from '../../tools/project.ts';"],
  ]) {
    assert.equal(faultsIn(file, text).length, 1, `${file}: ${text}`);
  }
});
