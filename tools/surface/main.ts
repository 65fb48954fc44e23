// ./dev surface HOST...
// Records every global, built-in module and prototype member of each host, and keeps what was recorded of the others.

import { isBrowser, recordBrowser } from './browsers.ts';
import { recordNode } from './node.ts';
import { readSurfaces, writeSurfaces } from './table.ts';

const wanted = process.argv.slice(2);
if (wanted.length === 0) {
  console.error('Name the hosts to record: chromium, firefox, or the path of a Node binary.');
  process.exit(2);
}

const surfaces = readSurfaces();
for (const name of wanted) {
  const { host, surface } = isBrowser(name) ? await recordBrowser(name) : recordNode(name);
  surfaces[host] = surface;
  console.log(`${host}: ${Object.values(surface).flatMap(Object.keys).length} names`);
}
writeSurfaces(surfaces);
