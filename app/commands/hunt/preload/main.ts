// Loaded into every Node thread of a command under `hunt`. It lists the user's work, and delays what the plan names.
// It changes only how long things take.

import { syncBuiltinESMExports } from 'node:module';
import { startThread, watchSpawns } from './children.ts';
import { watchClocks } from './clocks.ts';
import { watchFiles } from './files.ts';
import { authorOf } from './frames.ts';
import { watchResources } from './resources.ts';
import { log } from './run.ts';
import { watchWrites } from './sockets.ts';
import { watchCompilers } from './sources.ts';

log('thread', process.versions.node);
watchCompilers((name) => authorOf(name) === 'user');
watchFiles();
watchWrites();
watchSpawns();
watchClocks();
watchResources(startThread());
syncBuiltinESMExports();
