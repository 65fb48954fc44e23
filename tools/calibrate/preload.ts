import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Compiles one of this folder's C files into `folder`, and gives the environment that preloads it. */
export function preloading(name: string, folder: string): NodeJS.ProcessEnv {
  const library = join(folder, `${name}.so`);
  execFileSync('cc', ['-O2', '-shared', '-fPIC', join(import.meta.dirname, `${name}.c`), '-o', library, '-ldl']);
  return { ...process.env, LD_PRELOAD: library };
}
