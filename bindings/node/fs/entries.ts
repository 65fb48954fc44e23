// The operations that make, list, move and remove names.
import { encodeName, toInteger, toMode, toOptions, toPath } from './arguments.ts';
import { masked } from './creation_mask.ts';
import { Dirent, fileTypes, typeOfStatus } from './stats.ts';
import { attempt, call, callError, type Form, runSync, type Steps } from './steps.ts';

const errorName = (errno: number): string => require('../system_error.ts').errorName(errno);
const paths = () => require('node:path') as typeof import('node:path');

/** Node looks without a trip to the pool. */
function leadsToDirectory(link: string): boolean {
  const status = runSync(attempt('stat', link));
  return typeof status !== 'number' && typeOfStatus(status) === fileTypes.directory;
}

export function* readdir(form: Form, given: unknown, givenOptions?: unknown): Steps<unknown[]> {
  const options = toOptions(givenOptions);
  const followsLinks = !options.withFileTypes || form !== 'promise';
  const root = toPath(given);
  const found = [];
  const queue = [''];
  for (const below of queue) {
    const directory = below ? paths().join(root, below) : root;
    const entries = yield* call('scandir', directory);
    for (const [name, type] of entries) {
      const relative = below ? `${below}/${name}` : name;
      found.push(
        options.withFileTypes ? new Dirent(encodeName(name, options), type, directory) : encodeName(relative, options),
      );
      if (!options.recursive) continue;
      if (type === fileTypes.directory) queue.push(relative);
      else if (type === fileTypes.link && followsLinks && leadsToDirectory(`${directory}/${name}`))
        queue.push(relative);
    }
  }
  return found;
}

/** Makes `path` and the parents that it lacks. Returns the first directory made. */
export function* makeDirectories(path: string, mode: number): Steps<string | undefined> {
  let first: string | undefined;
  const missing = [path];
  for (let next = missing.pop(); next !== undefined; next = missing.pop()) {
    const status = yield* attempt('mkdir', next, masked(mode));
    const code = status < 0 ? errorName(status) : undefined;
    if (code === undefined) {
      first ??= next;
    } else if (code === 'ENOENT' && next !== '' && paths().dirname(next) !== next && first === undefined) {
      missing.push(next, paths().dirname(next));
    } else if (code !== 'EEXIST' || missing.length === 0) {
      const existing = code === 'EEXIST' ? yield* attempt('stat', next) : status;
      const isDirectory = typeof existing !== 'number' && typeOfStatus(existing) === fileTypes.directory;
      if (!isDirectory) throw callError(status, 'mkdir', [path]);
    } else {
      // Another request made this parent meanwhile.
      first = '';
    }
  }
  return first || undefined;
}

export function* mkdir(_: Form, path: unknown, options?: unknown): Steps<string | undefined> {
  const { mode, recursive } = typeof options === 'object' ? toOptions(options) : { mode: options, recursive: false };
  if (recursive) return yield* makeDirectories(toPath(path), toMode(mode, 0o777));
  yield* call('mkdir', toPath(path), masked(toMode(mode, 0o777)));
}

export function* mkdtemp(_: Form, prefix: unknown, givenOptions?: unknown): Steps<string | Buffer> {
  const options = toOptions(givenOptions);
  return encodeName(yield* call('mkdtemp', toPath(prefix, 'prefix')), options);
}

export function* rmdir(form: Form, path: unknown, options?: { recursive?: boolean }): Steps<void> {
  if (options?.recursive) yield* (require('./trees.ts') as typeof import('./trees.ts')).rm(form, path, options);
  else yield* call('rmdir', toPath(path));
}

export function* unlink(_: Form, path: unknown): Steps<void> {
  yield* call('unlink', toPath(path));
}

export function* rename(_: Form, from: unknown, to: unknown): Steps<void> {
  yield* call('rename', toPath(from, 'oldPath'), toPath(to, 'newPath'));
}

export function* copyFile(_: Form, from: unknown, to: unknown, mode?: unknown): Steps<void> {
  yield* call('copyfile', toPath(from, 'src'), toPath(to, 'dest'), toInteger(mode ?? 0, 'mode', 0, 7));
}

export function* link(_: Form, existing: unknown, path: unknown): Steps<void> {
  yield* call('link', toPath(existing, 'existingPath'), toPath(path, 'newPath'));
}

export function* symlink(_: Form, target: unknown, path: unknown): Steps<void> {
  yield* call('symlink', toPath(target, 'target'), toPath(path));
}

export function* readlink(_: Form, path: unknown, givenOptions?: unknown): Steps<string | Buffer> {
  const options = toOptions(givenOptions);
  return encodeName(yield* call('readlink', toPath(path)), options);
}

export function* nativeRealpath(_: Form, path: unknown, givenOptions?: unknown): Steps<string | Buffer> {
  const options = toOptions(givenOptions);
  return encodeName(yield* call('realpath', toPath(path)), options);
}

/** Outside `fs.promises`, Node resolves links itself: a trip for each part of the path, and two more for a link. */
export function* realpath(form: Form, given: unknown, givenOptions?: unknown): Steps<string | Buffer> {
  if (form === 'promise') return yield* nativeRealpath(form, given, givenOptions);
  const options = toOptions(givenOptions);
  const partsOf = (...path: string[]) =>
    paths()
      .resolve(...path)
      .split('/')
      .filter(Boolean);
  let parts = partsOf(toPath(given));
  const knownReal = new Set<string>();
  yield 'tick';
  for (let length = 1; length <= parts.length; length++) {
    const head = `/${parts.slice(0, length).join('/')}`;
    if (knownReal.has(head) || typeOfStatus(yield* call('lstat', head)) !== fileTypes.link) {
      knownReal.add(head);
      continue;
    }
    yield* call('stat', head);
    parts = partsOf(head, '..', yield* call('readlink', head), ...parts.slice(length));
    length = 0;
  }
  yield 'tick';
  return encodeName(`/${parts.join('/')}`, options);
}
