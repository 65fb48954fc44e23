// Starts the program on Node. A CommonJS script that requires no file loads little more than this.
import { Module, moduleAt } from './commonjs.ts';
import { type Format, formatOf } from './formats.ts';

function runCommonJs(source: string, name: string, path: string): void {
  const main = moduleAt(path, null);
  main.id = '.';
  Module.main = main;
  Module._cache[path] = main;
  main._compile(source, name);
  main.loaded = true;
}

/** `name` is a path, '[eval]' or '[stdin]'. */
export function runMain(source: string, name: string, inputType: Format | ''): void {
  const path = name.startsWith('/') ? name : require('./files.ts').absolutePath(name);
  if ((inputType || formatOf(source, name)) === 'commonjs') runCommonJs(source, name, path);
  else require('./main_module.ts').runMainModule(source, name, path);
}
