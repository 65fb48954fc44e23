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

/** What a bundler would have made of the page's files. It comes from bindings/web/modules/served_files.ts. */
export interface Translation {
  /** Scripts, by their names on the site. */
  files?: Record<string, string>;
  importMap?: object;
  /** A script to run first. */
  prelude?: string;
}

export const EMPTY_PAGE = { type: 'text/html', body: '<!doctype html><html><head></head><body></body></html>' };

/** What is added takes itself out of the page again. */
function withSetUp(page: ServedFile, { importMap, prelude = '' }: Translation): ServedFile {
  if (!importMap && !prelude) return page;
  const map = `<script type="importmap">${JSON.stringify(importMap ?? {}).replaceAll('<', '\\u003c')}</script>`;
  const setUp = `${importMap ? map : ''}<script>${prelude} document.head.replaceChildren();</script>`;
  return { ...page, body: page.body.toString().replace(/^(\s*<!doctype[^>]*>)?/i, (doctype) => doctype + setUp) };
}

/** What the browser gets for `name`, the decoded path of a URL on the site whose root is `folder`. */
export function servedFile(folder: string, name: string, translation: Translation): ServedFile | undefined {
  if (name === '/') return withSetUp(EMPTY_PAGE, translation);
  const script = translation.files?.[name];
  if (script !== undefined) return { type: 'text/javascript', body: script };
  const path = join(folder, name);
  if (!path.startsWith(join(folder, sep)) || !statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const file = {
    type: MEDIA_TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream',
    body: readFileSync(path),
  };
  return file.type === 'text/html' ? withSetUp(file, translation) : file;
}
