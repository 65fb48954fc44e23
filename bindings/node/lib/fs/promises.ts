// The promise form of every file operation that takes a path.
import { defineLazy } from '../../../common/properties.ts';
import { operations, transfers } from '../../fs/operations.ts';
import { runPromise, type Steps } from '../../fs/steps.ts';

const handles = () => require('../../fs/file_handle.ts') as typeof import('../../fs/file_handle.ts');

function* stepsOf(name: string, args: unknown[]): Steps<unknown> {
  const value = yield* operations[name]('promise', ...args);
  return name === 'open' ? new (handles().FileHandle)(value as number) : value;
}

const isChunks = (data: unknown): data is AsyncIterable<unknown> =>
  data instanceof Object && !ArrayBuffer.isView(data) && (Symbol.iterator in data || Symbol.asyncIterator in data);

const promises: Record<string, unknown> = {};

for (const name in operations) {
  if (name.startsWith('f') || name === 'close' || transfers[name]) continue;
  const flag = { writeFile: 'w', appendFile: 'a' }[name];
  promises[name] = (...args: unknown[]) =>
    flag && isChunks(args[1])
      ? handles().writeChunks(args[0], args[1], args[2], flag)
      : runPromise(`fs.promises.${name}`, stepsOf(name, args));
}

defineLazy(promises, {
  constants: () => require('../../fs/constants.ts').constants,
  watch: () => require('../../watchers/watch.ts').watchAsIterator,
});

export default promises;
