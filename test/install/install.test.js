// Uses the archive and the C++ library as someone without the checkout would.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { temporaryFolder } from '../support/files.js';
import { root, sanitized } from '../support/phaseloop.js';
import { assertAnalyses, output } from './user.js';

describe('./dev package --native', { skip: sanitized && 'a sanitized build is not shipped' }, () => {
  const unpacked = temporaryFolder();
  const program = join(unpacked, 'bin/phaseloop');
  const read = (path) => readFileSync(join(unpacked, path), 'utf8');

  before(async () => {
    const archive = (await output(join(root, 'dev'), ['package', '--native', temporaryFolder()])).trim();
    await output('tar', ['-xzf', archive, '-C', unpacked, '--strip-components=1']);
  });

  test('the archive works with an empty environment', () => assertAnalyses(['env', '-i', program]));

  test('the program loads only the C library and its own libuv', async () => {
    const loaded = (await output('env', ['-i', 'LD_TRACE_LOADED_OBJECTS=1', program])).match(/(?<==> )\S+/g);
    const others = loaded.filter((path) => !/^(\/usr)?\/lib.*\/lib(c|m|dl|rt|pthread)\.so/.test(path));
    assert.deepEqual(others, [`${unpacked}/bin/../lib/phaseloop/libuv.so.1`]);
  });

  test('bash completes commands, options and their values', async () => {
    const complete = (line) => {
      const script = `. "$0"; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _phaseloop; echo \${COMPREPLY[*]}`;
      return output('bash', ['-c', script, join(unpacked, 'share/bash-completion/completions/phaseloop')]);
    };
    assert.equal(await complete('phaseloop ra'), 'races\n');
    assert.equal(await complete('phaseloop races --jit'), '--jitter\n');
    assert.equal(await complete('phaseloop run --host fi'), 'firefox\n');
    assert.equal(await complete('phaseloop run --clock v'), 'virtual\n');
  });

  test('the man page has every option of every command', async () => {
    const page = read('share/man/man1/phaseloop.1').replaceAll('\\-', '-');
    for (const command of ['run', 'compare', 'races', 'explain', 'verify', 'play', 'learn']) {
      for (const flag of (await output(program, [command, '--help'])).match(/--[a-z][a-z-]+/g)) {
        assert.ok(page.includes(`${flag}\\fR`), `${command} ${flag}`);
      }
    }
  });

  test('the licences cover what is embedded', () => {
    const licences = read('share/doc/phaseloop/LICENSES.txt');
    for (const name of ['quickjs', 'libuv', 'acorn'])
      assert.match(licences, new RegExp(`^${name} [\\d.]+\n=+\n\n.`, 'm'));
  });
});

describe('./dev install', { skip: sanitized && 'a sanitized build is not shipped' }, () => {
  const prefix = temporaryFolder();
  const example = join(root, 'docs/examples/cpp');

  before(() => output(join(root, 'dev'), ['install', prefix]));

  test('the installed program works', () => assertAnalyses(['env', '-i', join(prefix, 'bin/phaseloop')]));

  test('the C++ example builds against the installed library, and is as the docs show it', async () => {
    const command = 'g++ -std=c++23 "$0" $(pkg-config --cflags --libs phaseloop) -o orders && ./orders';
    const options = { cwd: temporaryFolder(), env: { PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig') } };
    const printed = await output('bash', ['-c', command, join(example, 'orders.cpp')], options);
    const page = readFileSync(join(root, 'docs/cpp-library.md'), 'utf8');
    assert.equal(printed, page.match(/\$ \.\/orders\n(.*?)```/s)[1]);
    assert.equal(readFileSync(join(example, 'orders.cpp'), 'utf8'), page.match(/```cpp\n(.*?)```/s)[1]);
  });

  test('the C++ example compiles with the project as a Meson subproject', async () => {
    const cwd = temporaryFolder();
    cpSync(example, cwd, { recursive: true });
    mkdirSync(join(cwd, 'subprojects'));
    symlinkSync(root, join(cwd, 'subprojects/phaseloop'));
    await output('meson', ['setup', 'build', '--force-fallback-for=phaseloop'], { cwd });
    // Linking would build the whole library a second time.
    await output('ninja', ['-C', 'build', 'orders.p/orders.cpp.o'], { cwd });
  });
});
