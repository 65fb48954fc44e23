import { builtinModules } from 'native:releases';
import { invalidArgValue } from '../../common/coded_errors.ts';
import { isBuiltin } from '../../modules/builtins.ts';
import { Module, makeRequire, moduleAt } from '../../modules/commonjs.ts';
import { pathOfUrl } from '../../modules/files.ts';
import { packageFolders } from '../../modules/packages.ts';

function createRequire(location: string | { href: string }): (specifier: string) => unknown {
  const text = String(location);
  const path = text.startsWith('file:') ? pathOfUrl(text) : text;
  if (!path.startsWith('/')) {
    throw invalidArgValue('filename', location, 'must be a file URL object, file URL string, or absolute path string');
  }
  return makeRequire(moduleAt(path.endsWith('/') ? `${path}index.js` : path));
}

Object.assign(Module, {
  Module,
  builtinModules: builtinModules().sort(),
  globalPaths: [],
  isBuiltin,
  createRequire,
  _nodeModulePaths: packageFolders,
  // Both are about speed and stacks alone, so a script cannot tell that they do nothing.
  enableCompileCache: () => ({ status: 3 }),
  findSourceMap: () => undefined,
});

export default Module;
