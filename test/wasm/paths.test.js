import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { windowsPaths, withEnginePaths } from '../../wasm/launcher/paths.ts';

const { fromSystem, toSystem, isImaginary } = windowsPaths;

describe("Windows' paths", () => {
  test('become paths as on Linux, and come back', () => {
    for (const [system, engine] of [
      ['C:\\work\\é a.js', '/C:/work/é a.js'],
      ['C:\\', '/C:'],
      ['..\\lib\\a.js', '../lib/a.js'],
      ['\\\\server\\share\\a.js', '/unc:/server/share/a.js'],
    ]) {
      assert.equal(fromSystem(system), engine);
      assert.equal(toSystem(engine), system);
    }
  });

  test('have one spelling in the engine', () => {
    for (const spelling of ['c:\\work', 'C:/work/', '\\\\?\\C:\\work']) assert.equal(fromSystem(spelling), '/C:/work');
    assert.equal(fromSystem('\\\\?\\UNC\\server\\share'), '/unc:/server/share');
  });

  test('still name their file after a script took them for relative', () => {
    assert.equal(toSystem('/C:/work/D:\\data\\a.txt'), 'D:\\data\\a.txt');
  });

  test('have no folder above a drive or a share', () => {
    assert.deepEqual(['/', '/unc:/server', '/C:', '/unc:/server/share'].map(isImaginary), [true, true, false, false]);
  });

  test("are changed on a command line only where they are the engine's to open", () => {
    const exists = (path) => path === 'test\\a.js';
    const changed = (...args) => withEnginePaths(args, windowsPaths, exists);
    assert.deepEqual(changed('explain', 'test\\a.js', '--html', 'D:\\a.html'), [
      'explain',
      'test/a.js',
      '--html',
      '/D:/a.html',
    ]);
    assert.deepEqual(changed('races', '--junit=out\\a.xml', '-e', "'\\n'"), [
      'races',
      '--junit=out/a.xml',
      '-e',
      "'\\n'",
    ]);
    assert.deepEqual(changed('hunt', '--', 'node', 'test\\a.js'), ['hunt', '--', 'node', 'test\\a.js']);
  });
});
