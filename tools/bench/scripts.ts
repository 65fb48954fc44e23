import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildFolder, root } from '../project.ts';

const generated = join(buildFolder, 'benchmark-scripts');

export const script = (name: string) => join(root, 'test/benchmarks', `${name}.js`);

export function save(name: string, source: string): string {
  mkdirSync(generated, { recursive: true });
  writeFileSync(join(generated, name), source);
  return join(generated, name);
}

/** A copy of a benchmark script with another `count`. */
export function resized(name: string, count: number): string {
  const source = readFileSync(script(name), 'utf8').replace(/^const count = .*/, `const count = ${count};`);
  return save(`${name}_${count}.js`, source);
}

/** A script that requires `count` modules. */
export function manyModules(count: number): string {
  for (let i = 0; i < count; i++) save(`module_${i}.js`, `exports.value = () => ${i};\n`);
  const loop = `for (let i = 0; i < ${count}; i++) sum += require('./module_' + i).value();`;
  return save(`modules_${count}.js`, `let sum = 0;\n${loop}\nconsole.log(sum);\n`);
}
