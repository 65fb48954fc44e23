import { join } from 'node:path';
import { buildEngine } from './engine.ts';
import { buildLauncher } from './launcher.ts';
import { wasmBuildFolder } from './places.ts';
import { buildSite } from './site.ts';

interface Folders {
  /** For the launcher and its engine. */
  commands: string;
  site: string;
}

const inBuildFolder: Folders = { commands: join(wasmBuildFolder, 'bin'), site: join(wasmBuildFolder, 'site') };

export function buildForWebAssembly(folders = inBuildFolder): Folders {
  const engine = buildEngine();
  buildSite(engine, buildLauncher(engine, folders.commands), folders.site);
  return folders;
}
