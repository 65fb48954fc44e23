import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './root.ts';

export const webStreamsFile = 'web-streams-polyfill/dist/ponyfill.mjs';

/**
 * The package with symbols for its fields, so that `Object.keys` and JSON do not see them. It is minified, and a name
 * such as `_queue` is always a member: after a dot, in a brand check, or as the key of a method or a literal.
 */
export function webStreamsWithSymbols(): string {
  const names = new Set<string>();
  const symbolFor = (name: string): string => {
    names.add(name);
    return `$field${name}`;
  };
  const source = readFileSync(join(root, 'node_modules', webStreamsFile), 'utf8')
    .replace(/(?<!\.)\.(_[a-z][a-zA-Z_]{2,})\b/g, (_, name) => `[${symbolFor(name)}]`)
    .replace(/`(_[a-z][a-zA-Z_]{2,})`/g, (_, name) => symbolFor(name))
    .replace(/(?<=[{},])(_[a-z][a-zA-Z_]{2,})(?=[:(])/g, (_, name) => `[${symbolFor(name)}]`);
  const symbols = Array.from(names, (name) => `$field${name} = Symbol('${name}')`);
  return `const ${symbols.join(', ')};
  export const fields = { state: $field_state, controller: $field_readableStreamController, backpressure: $field_backpressure,
    owner: $field_ownerReadableStream, reads: $field_readRequests };\n${source}`;
}
