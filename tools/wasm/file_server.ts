import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const types: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript' };

/** Serves a flat folder under a sub-path on loopback, with no header that the plainest static host would not send. */
export async function serveFiles(folder: string): Promise<{ url: string; stop(): void }> {
  const subPath = '/tools/phaseloop/';
  const server = createServer(({ url = '' }, response) => {
    const name = url.startsWith(subPath) ? url.slice(subPath.length) || 'index.html' : '';
    const headers = { 'content-type': types[extname(name)] ?? 'application/octet-stream' };
    readFile(join(folder, /^[\w.-]+$/.test(name) ? name : '')).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${subPath}`,
    stop: () => server.close().closeAllConnections(),
  };
}
