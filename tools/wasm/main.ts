import { join } from 'node:path';
import { buildEngine, wasmBuildFolder } from './engine.ts';
import { buildLauncher } from './launcher.ts';
buildLauncher(buildEngine(), join(wasmBuildFolder, 'bin'));
