// `module` and `require`. Files are `require_file.ts`'s job, which a script that needs none never loads.
import { compileCommonJs } from 'native:compiler';
import { directoryOf, packageFolders } from './packages.ts';

const builtins = (): typeof import('./builtins.ts') => require('./builtins.ts');
const files = (): typeof import('./require_file.ts') => require('./require_file.ts');

/** Packages patch the members with an underscore, so loading goes through them. */
export class Module {
  static _cache: Record<string, Module | undefined> = Object.create(null);
  static main: Module | undefined;

  id: string;
  path: string;
  exports: unknown = {};
  filename = '';
  loaded = false;
  children: Module[] = [];
  paths: string[] = [];
  #parent: Module | null | undefined;

  constructor(id = '', parent?: Module | null) {
    this.id = id;
    this.path = directoryOf(id);
    this.#parent = parent;
    parent?.children.push(this);
  }

  get parent(): Module | null | undefined {
    return this.#parent;
  }

  set parent(parent) {
    this.#parent = parent;
  }

  static get _extensions(): Record<string, (module: Module, path: string) => void> {
    return files().extensions;
  }

  static _load(specifier: string, parent: Module): unknown {
    if (builtins().isBuiltin(specifier)) return builtins().loadBuiltin(specifier);
    return files().requireFile(Module._resolveFilename(specifier, parent), parent);
  }

  static _resolveFilename(
    specifier: string,
    parent: Module,
    _isMain?: boolean,
    options?: { paths?: string[] },
  ): string {
    return builtins().isBuiltin(specifier) ? specifier : files().resolveFilename(specifier, parent, options?.paths);
  }

  require(specifier: string): unknown {
    if (typeof specifier !== 'string' || specifier === '') files().rejectSpecifier(specifier);
    return Module._load(specifier, this);
  }

  /** Node's own takes a format, which packages that patch it pass on. */
  _compile(source: string, path: string, _format?: string, copy?: string): unknown {
    const body = compileCommonJs(source, path);
    return body.call(this.exports, this.exports, makeRequire(this), this, copy || path, directoryOf(path));
  }
}

export function moduleAt(path: string, parent?: Module | null): Module {
  const made = new Module(path, parent);
  made.filename = path;
  made.paths = packageFolders(made.path);
  return made;
}

export function makeRequire(owner: Module): (specifier: string) => unknown {
  const resolve = (specifier: string, options?: { paths?: string[] }): string =>
    Module._resolveFilename(specifier, owner, false, options);
  resolve.paths = (specifier: string) => {
    if (builtins().isBuiltin(specifier)) return null;
    return specifier.startsWith('.') ? [owner.path] : owner.paths;
  };
  const made = { require: (specifier: string) => owner.require(specifier) }.require;
  Object.defineProperty(made, 'extensions', { get: () => Module._extensions, enumerable: true, configurable: true });
  return Object.assign(made, { resolve, main: Module.main, cache: Module._cache });
}
