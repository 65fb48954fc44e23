// Reads the call stack, and tells the user's code from libraries, the test runner and Node.

import type { Internal } from './originals.ts';

export type Author = 'user' | 'library' | 'runner' | 'node';

/** Runners, what starts them, and the helpers whose `waitFor` is a time limit like theirs. */
const RUNNER_PACKAGES = `
  vitest @vitest/(?!spy).+? vite vite-node tinypool birpc rolldown rollup esbuild
  jest jest-(?!mock).+? @jest/.+? babel-jest ts-jest expect
  mocha workerpool ava @ava/.+? emittery jasmine jasmine-core tap @tapjs/.+? tape uvu borp qunit @hapi/lab
  nyc c8 tsx ts-node @babel/register source-map-support signal-exit foreground-child
  npm pnpm yarn corepack cross-env npm-run-all2? concurrently
  @testing-library/dom wait-for-expect`;
const RUNNER = new RegExp(
  [
    `/(node_modules|share/nodejs)/(${RUNNER_PACKAGES.trim().split(/\s+/).join('|')})/(?!dist/chunks/spy)`,
    '/(corepack|yarn-v[\\d.]+|\\.yarn/releases|js-debug|ms-vscode\\.js-debug)/',
    '/\\.pnp\\.',
    '^node:internal/(test_runner/|main/test_runner)',
  ].join('|'),
);

/** These are to a test what Node is: their timers belong to whoever set them. Only their clock is the test's to read. */
const PAGE = /\/node_modules\/(jsdom|happy-dom)\/(?!.*\/hr-time\/)/;

const authors = new Map<string, Author>([[__filename, 'node']]);

export function authorOf(name: string | null | undefined): Author {
  if (!name) return 'node';
  let author = authors.get(name);
  if (!author) {
    const path = name.replaceAll('\\', '/');
    if (RUNNER.test(path)) author = 'runner';
    else if (PAGE.test(path) || /^(node:|wasm:|evalmachine)|^\[\w+\]-wrapper/.test(path)) author = 'node';
    else author = path.includes('/node_modules/') ? 'library' : 'user';
    authors.set(name, author);
  }
  return author;
}

const RealError: Internal = Error;
const { captureStackTrace } = Error;
const asFrames = (_error: unknown, frames: NodeJS.CallSite[]) => frames;

/** Innermost first. */
export function callStack(depth = 40): NodeJS.CallSite[] {
  const { prepareStackTrace, stackTraceLimit } = RealError;
  if (!Reflect.set(RealError, 'prepareStackTrace', asFrames)) return [];
  RealError.stackTraceLimit = depth;
  const holder: Internal = {};
  captureStackTrace(holder, callStack);
  const { stack } = holder;
  RealError.prepareStackTrace = prepareStackTrace;
  RealError.stackTraceLimit = stackTraceLimit;
  // While another error's stack is being formatted, V8 gives text.
  return Array.isArray(stack) ? stack : [];
}

/** The innermost frame outside Node. */
export const callerIn = (frames: NodeJS.CallSite[]) => frames.find((frame) => authorOf(frame.getFileName()) !== 'node');

/** The same wherever the package is installed, and on every system. */
export const packageLine = (frame: NodeJS.CallSite) =>
  `${frame
    .getFileName()
    ?.replaceAll('\\', '/')
    .replace(/^.*node_modules\//, '')}:${frame.getLineNumber()}`;
