import assert from 'node:assert/strict';
import { temporaryFolder } from '../support/files.js';
import { execute, phaseloop } from '../support/phaseloop.js';

/** Runs a program in a folder of `files` on the Node that runs the tests and on phaseloop, which must agree. */
export async function assertLikeNode(files, args, prepare = () => {}) {
  const cwd = temporaryFolder(files);
  prepare(cwd);
  const [node, ours] = await Promise.all([
    execute(process.execPath, args, { cwd }),
    phaseloop(['run', ...args], { cwd }),
  ]);
  assert.equal(node.exitCode, 0, node.stderr);
  assert.notEqual(node.stdout, '');
  assert.equal(ours.stderr, '');
  assert.equal(ours.stdout, node.stdout);
}
