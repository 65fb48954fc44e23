// What `require` does with anything but a built-in.
import { noteGap, rules } from 'native:host';
import { chargeFileLoad } from 'native:module_files';
import { isBuiltin, loadBuiltin } from './builtins.ts';
import { Module, moduleAt } from './commonjs.ts';
import { absolutePath, joinPath, loadError, readSource } from './files.ts';
import { formatOf } from './formats.ts';
import { packageFolders } from './packages.ts';
import { resolveRequire } from './resolution.ts';

export function parseJsonFile(path: string): unknown {
  try {
    return JSON.parse(readSource(path));
  } catch (error) {
    throw error instanceof SyntaxError ? new SyntaxError(`${path}: ${error.message}`) : error;
  }
}

function loadScript(loading: Module, path: string): void {
  const source = readSource(path);
  if (formatOf(source, path) === 'commonjs') {
    loading._compile(source, path);
  } else if (rules.requireOfEsModule || !/\.m?js$/.test(path)) {
    loading.exports = require('./require_module.ts').requireModule(path);
  } else {
    throw loadError('ERR_REQUIRE_ESM', `require() of ES Module ${path} not supported. Use import() instead.`);
  }
}

export const extensions: Record<string, (loading: Module, path: string) => void> = {
  '.js': loadScript,
  '.json'(loading, path) {
    loading.exports = parseJsonFile(path);
  },
  '.node'(_loading, path) {
    noteGap('unsupported', 'a native addon');
    throw loadError('ERR_DLOPEN_DISABLED', `Cannot load the native addon ${path}: phaseloop runs JavaScript only`);
  },
};

export function requireFile(path: string, parent: Module | undefined): unknown {
  // A package's `imports` may lead to a built-in.
  if (!path.startsWith('/') && isBuiltin(path)) return loadBuiltin(path);
  const cached = Module._cache[path];
  if (cached) {
    if (parent && !parent.children.includes(cached)) parent.children.push(cached);
    return cached.exports;
  }
  chargeFileLoad();
  const loading = moduleAt(path, parent);
  Module._cache[path] = loading;
  // No catch, so that an error keeps the place where it was thrown.
  try {
    (extensions[path.slice(path.lastIndexOf('.'))] ?? extensions['.js'])(loading, path);
    loading.loaded = true;
  } finally {
    if (!loading.loaded) {
      delete Module._cache[path];
      if (parent) parent.children = parent.children.filter((child) => child !== loading);
    }
  }
  return loading.exports;
}

function notFound(specifier: string, parent: Module): Error {
  if (rules.requiresWithNodePrefix && specifier.startsWith('node:')) {
    return loadError('ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
  }
  const requireStack: string[] = [];
  for (let at: Module['parent'] = parent; at; at = at.parent) requireStack.push(at.filename || at.id);
  const trail = rules.esModules ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  return Object.assign(loadError('MODULE_NOT_FOUND', `Cannot find module '${specifier}'${trail}`), { requireStack });
}

/** `startingPoints` stand in for the parent's directory, as `require.resolve` allows. */
export function resolveFilename(specifier: string, parent: Module, startingPoints?: string[]): string {
  const searches = startingPoints?.map((point) => ({
    from: joinPath(absolutePath(point), 'index.js'),
    folders: packageFolders(absolutePath(point)),
  })) ?? [{ from: parent.filename || absolutePath('index.js'), folders: parent.paths }];
  for (const { from, folders } of searches) {
    const found = resolveRequire(specifier, from, folders, Object.keys(extensions));
    if (found) return found;
  }
  throw notFound(specifier, parent);
}

export function rejectSpecifier(specifier: unknown): never {
  const { invalidArgType, invalidArgValue } =
    require('../common/coded_errors.ts') as typeof import('../common/coded_errors.ts');
  throw specifier === ''
    ? invalidArgValue('id', specifier, 'must be a non-empty string')
    : invalidArgType('id', 'string', specifier);
}
