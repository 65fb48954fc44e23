import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { bundlePage } from '../../app/embed/page.ts';
import { licences } from '../install/licences.ts';
import { root } from '../project.ts';

const fingerprint = (content: string | Buffer) => createHash('sha256').update(content).digest('hex').slice(0, 12);

const asConstants = (values: Record<string, string>) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));

function bundleWorker(entry: string, define = {}): string {
  const settings = { absWorkingDir: root, entryPoints: [entry], bundle: true, minify: true, target: 'es2024', define };
  return buildSync({ ...settings, write: false }).outputFiles[0].text;
}

/** Makes the static site in `folder`, in place of what is there. */
export function buildSite(engine: string, launcher: string, folder: string): void {
  const packed = gzipSync(readFileSync(engine), { level: 9 });
  const ENGINE_FILE = `engine-${fingerprint(packed)}.bin`;
  const { html } = bundlePage('wasm/site/main.ts', {
    define: asConstants({ ENGINE_FILE, WORKER_SOURCE: bundleWorker('wasm/site/worker.ts') }),
    moreScripts: "'wasm-unsafe-eval'",
    workers: "'self' blob:",
  });
  const content = execFileSync(process.execPath, [launcher, 'play', '--worker', 'page'], { encoding: 'utf8' });
  const page = html.replace('@DOCUMENT@', () => content.replaceAll('<', '\\u003c'));
  const files = {
    'index.html': page,
    [ENGINE_FILE]: packed,
    'offline.js': bundleWorker('wasm/site/offline.ts', asConstants({ ENGINE_FILE, RELEASE: fingerprint(page) })),
    'LICENSES.txt': licences(['wasm']),
  };
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
}
