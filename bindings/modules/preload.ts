import { moduleAt } from './commonjs.ts';
import { absolutePath, isFile } from './files.ts';

/** Loads what `--require` names: a file, with or without its `./`, or a package. */
export function preload(specifier: string): void {
  const path = absolutePath(specifier);
  moduleAt(absolutePath('[--require]')).require(isFile(path) ? path : specifier);
}
