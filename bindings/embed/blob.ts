import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';

export interface Table {
  header: string;
  namespace: string;
  /** The function that returns the rows. */
  name: string;
  /** A struct of a name and a view of `byteType`. */
  rowType: string;
  byteType: string;
}

export function digest(...parts: (string | Buffer)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part).update('\0');
  return hash.digest('hex').slice(0, 24);
}

/** Writes C++ that serves named bytes as a sorted table. The assembler includes the bytes, which takes no time. */
export function writeTable(output: string, table: Table, contents: Map<string, Buffer>): void {
  const sorted = [...contents].sort(([a], [b]) => (a < b ? -1 : 1));
  const blob = Buffer.concat(sorted.map(([, bytes]) => bytes));
  const blobPath = resolve(`${output}.bin`);
  const symbol = `phaseloop_${table.name}_bytes`;
  const assembly = `.pushsection .rodata\n${symbol}:\n.incbin ${JSON.stringify(blobPath)}\n.popsection`;
  let offset = 0;
  const rows = sorted.map(([name, bytes]) => {
    offset += bytes.length;
    return `    {${JSON.stringify(name)}, {${symbol} + ${offset - bytes.length}, ${bytes.length}}},`;
  });
  const source = `// Generated. The digest of ${basename(blobPath)} is ${digest(blob)}.
#include "${table.header}"

#ifdef __wasm__
#pragma clang diagnostic ignored "-Wc23-extensions"
static const unsigned char bytes[] = {
#embed ${JSON.stringify(blobPath)}
};
#define ${symbol} reinterpret_cast<const ${table.byteType}*>(bytes)
#else
asm(${JSON.stringify(assembly)});
extern "C" __attribute__((visibility("hidden"))) const ${table.byteType} ${symbol}[];
#endif

namespace ${table.namespace} {
std::span<const ${table.rowType}> ${table.name}() {
  static const ${table.rowType} rows[] = {
${rows.join('\n')}
  };
  return rows;
}
}
`;
  writeFileSync(blobPath, blob);
  if (!existsSync(output) || readFileSync(output, 'utf8') !== source) writeFileSync(output, source);
}
