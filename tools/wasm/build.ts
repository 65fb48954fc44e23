import { join } from 'node:path';
import { buildEngine } from './engine.ts';
import { buildLauncher } from './launcher.ts';
import { wasmBuildFolder } from './places.ts';
import { buildSite } from './site.ts';

/** Gives the folder of the launcher and its engine, and that of the site. */
export function buildForWebAssembly(): { commands: string; site: string } {
  const [commands, site] = ['bin', 'site'].map((name) => join(wasmBuildFolder, name));
  const engine = buildEngine();
  buildSite(engine, buildLauncher(engine, commands), site);
  return { commands, site };
}
