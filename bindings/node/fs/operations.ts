// Finds each file operation by name, and loads its module at the first call.
import type { Operation } from './steps.ts';

const groups: [load: () => Record<string, Operation>, names: string][] = [
  [() => require('./whole_files.ts'), 'readFile writeFile appendFile'],
  [() => require('./metadata.ts'), 'stat lstat fstat access chmod fchmod chown lchown fchown utimes lutimes futimes'],
  [() => require('./descriptors.ts'), 'open close read readv write writev fsync fdatasync truncate ftruncate'],
  [() => require('./entries.ts'), 'readdir mkdir mkdtemp rmdir unlink rename copyFile link symlink readlink realpath'],
  [() => require('./trees.ts'), 'rm cp'],
  [() => require('./directory.ts'), 'opendir'],
];

/** Each entry replaces itself at its first call, so look it up for every call. */
export const operations: Record<string, Operation> = {};
for (const [load, names] of groups) {
  for (const name of names.split(' ')) {
    operations[name] = (...args) => {
      operations[name] = load()[name];
      return operations[name](...args);
    };
  }
}

/** The operations that give a count and a buffer, with the names that their promise forms use for the two. */
export const transfers: Record<string, [count: string, buffer: string] | undefined> = {
  read: ['bytesRead', 'buffer'],
  readv: ['bytesRead', 'buffers'],
  write: ['bytesWritten', 'buffer'],
  writev: ['bytesWritten', 'buffers'],
};
