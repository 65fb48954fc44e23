// Jest's matchers and mocks use a few small helpers from packages that would treble their size.

/** Our reports are plain text. */
const chalk = `
const plain = (...words) => words.join(' ');
for (const style of ['bgYellow', 'bold', 'cyan', 'dim', 'green', 'inverse', 'red', 'yellow']) plain[style] = plain;
module.exports = plain;`;

const util = `
export const isPromise = (value) => Object(value) === value && typeof value.then === 'function';
export const pluralize = (word, count) => count + ' ' + word + (count === 1 ? '' : 's');
export class ErrorWithStack extends Error {}`;

/** These would quote the source around an error that a matcher did not expect. */
const messageUtil = `
export const separateMessageFromStack = (stack) => ({ stack });
export const formatStackTrace = () => '';
export const formatExecError = () => '';`;

export const jestReplacements: Record<string, string> = {
  'chalk/source/index.js': chalk,
  'jest-util/build/index.js': util,
  'jest-message-util/build/index.js': messageUtil,
};
