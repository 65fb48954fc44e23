// Reads and writes the recorded table, whose form `bindings/surface/recorded.hpp` gives.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../project.ts';
import type { Surface } from './probe.ts';

const path = join(root, 'bindings/surface/recorded.tsv');

export function readSurfaces(): Record<string, Surface> {
  const surfaces: Record<string, Surface> = {};
  for (const line of readFileSync(path, 'utf8').split('\n').filter(Boolean)) {
    const [owner, hosts, entries] = line.split('\t');
    const members = Array.from(entries.matchAll(/([\w$^]+)(\S+)/g), (match) => match.slice(1));
    for (const host of hosts.split(' ')) {
      surfaces[host] ??= {};
      surfaces[host][owner] = { ...surfaces[host][owner], ...Object.fromEntries(members) };
    }
  }
  return surfaces;
}

/** An entry is written once, on the line of all the hosts that have it. */
export function writeSurfaces(surfaces: Record<string, Surface>): void {
  const hostsByEntry = new Map<string, string[]>();
  for (const host of Object.keys(surfaces).sort()) {
    for (const [owner, members] of Object.entries(surfaces[host])) {
      for (const [name, kind] of Object.entries(members)) {
        const key = `${owner}\t${name}${kind}`;
        hostsByEntry.set(key, [...(hostsByEntry.get(key) ?? []), host]);
      }
    }
  }
  const rows = Map.groupBy(hostsByEntry, ([key, hosts]) => `${key.split('\t')[0]}\t${hosts.join(' ')}`);
  const lines = Array.from(
    rows,
    ([head, row]) =>
      `${head}\t${row
        .map(([key]) => key.split('\t')[1])
        .sort()
        .join(' ')}\n`,
  );
  writeFileSync(path, lines.sort().join(''));
}
