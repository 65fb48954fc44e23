import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromiumPath, needsChromium } from '../support/chromium.js';
import { runScript, sanitized } from '../support/phaseloop.js';

const options = sanitized ? { skip: true } : needsChromium;

test('a browser gets TypeScript, JSX and a CommonJS package in a form that it can run', options, async () => {
  const files = {
    'node_modules/lib/index.js': "exports.h = (tag) => [tag, require('./mode')].join();",
    'node_modules/lib/mode.js': 'module.exports = process.env.NODE_ENV;',
    'word.ts': "export const word: string = 'é';",
  };
  const source = "import { h } from 'lib'; import { word } from './word'; console.log(<p />, word);";
  const args = ['--json', '--browser', chromiumPath, '--runs', '1', '--run-timeout', '120'];
  const { stdout, stderr } = await runScript(source, { command: 'verify', name: 'a.tsx', args, files });
  assert.ok(stdout, stderr);
  const [{ stdout: printed, predicted, observed }] = JSON.parse(stdout).orders;
  assert.deepEqual({ printed, predicted, observed }, { printed: 'p,development é\n', predicted: true, observed: 1 });
});
