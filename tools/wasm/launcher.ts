import { chmodSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../project.ts';

export const oldestNode = '18.14';

/** Puts the npm package's command into `folder`, with the engine beside it, and gives its path. */
export function buildLauncher(engine: string, folder: string): string {
  const outfile = join(folder, 'phaseloop.cjs');
  buildSync({
    absWorkingDir: root,
    entryPoints: ['wasm/launcher/main.ts'],
    outfile,
    bundle: true,
    platform: 'node',
    target: `node${oldestNode}`,
    supported: { 'dynamic-import': false },
    banner: { js: '#!/usr/bin/env node' },
  });
  chmodSync(outfile, 0o755);
  copyFileSync(engine, join(folder, 'phaseloop.wasm'));
  return outfile;
}
