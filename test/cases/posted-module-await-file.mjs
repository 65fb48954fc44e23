// hosts: node14 node16 node18 node
// A timer and an immediate after a top-level await of a file.
import { readFile } from 'node:fs/promises';
const text = await readFile(new URL(import.meta.url), 'utf8');
console.log(text.startsWith('//'));
setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));
try {
  await readFile(new URL('./no-such-file', import.meta.url));
} catch (error) {
  process.exitCode = error.code === 'ENOENT' ? 3 : 4;
}
