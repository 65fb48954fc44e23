// Starts the program on Node. A CommonJS script that requires no file loads little more than this.
import { Module, moduleAt } from './commonjs.ts';
import { type Format, formatOf } from './formats.ts';

function runCommonJs(source: string, name: string, path: string, copy: string): void {
  const main = moduleAt(path, null);
  main.id = '.';
  Module.main = main;
  Module._cache[path] = main;
  main._compile(source, name, undefined, copy);
  main.loaded = true;
}

/** `name` is a path, '[eval]' or '[stdin]'. For those two, `copy` may be a file that holds the source. */
export function runMain(source: string, name: string, inputType: Format | '', copy: string): void {
  const path = name.startsWith('/') ? name : require('./files.ts').absolutePath(name);
  if ((inputType || formatOf(source, name)) === 'commonjs') runCommonJs(source, name, path, copy);
  else require('./main_module.ts').runMainModule(source, name, path);
}
