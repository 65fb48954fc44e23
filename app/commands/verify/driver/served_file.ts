import { readFileSync, statSync } from 'node:fs';
import { extname, join, sep } from 'node:path';

export interface ServedFile {
  type: string;
  body: Buffer | string;
}

const MEDIA_TYPES: Record<string, string> = {
  '.cjs': 'text/javascript',
  '.css': 'text/css',
  '.htm': 'text/html',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain',
};

/** What the browser gets for `name`, the decoded path of a URL on the site whose root is `folder`. */
export function servedFile(folder: string, name: string): ServedFile | undefined {
  const path = join(folder, name);
  if (!path.startsWith(join(folder, sep)) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  return { type: MEDIA_TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream', body: readFileSync(path) };
}
