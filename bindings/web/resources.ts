// What a URL leads to. Nothing here reaches the network.
import { decodeUtf8 } from 'native:engine';
import { type ReplyKind, readFile } from 'native:web';
import { fromDataUrl } from '../common/fetch/data_url.ts';
import { address, origin, rootFolder } from './origin.ts';

export interface Resource {
  url: string;
  status: number;
  type: string;
  body: Uint8Array;
  /** For a local file. */
  path?: string;
}

/** How the answer comes, and what it is. Without a resource the request has failed. */
export interface Answer {
  reply: ReplyKind;
  resource?: Resource;
}

const mediaTypes: Record<string, string> = {
  css: 'text/css',
  html: 'text/html',
  js: 'text/javascript',
  json: 'application/json',
  mjs: 'text/javascript',
  txt: 'text/plain',
};

export function absolute(url: unknown, base = address.href): string {
  if (/^(data|blob):/.test(`${url}`)) return `${url}`;
  return new (require('../common/url.ts') as typeof import('../common/url.ts')).URL(`${url}`, base).href;
}

function fromBlobUrl(url: string): Resource | undefined {
  const blob = (require('../common/object_urls.ts') as typeof import('../common/object_urls.ts')).resolveObjectURL(url);
  const { bytesOf } = require('../common/blob.ts') as typeof import('../common/blob.ts');
  return blob && { url, status: 200, type: blob.type, body: bytesOf(blob) };
}

/** The local file that a URL stands for. */
export function pathAt(url: string): string | undefined {
  const [, site, encoded] = /^(\w+:\/\/[^/]*)(\/[^?#]*)/.exec(url) ?? [];
  if (site !== origin && site !== 'file://') return undefined;
  const bytes = encoded.includes('%') && Uint8Array.from(unescape(encoded), (letter) => letter.charCodeAt(0));
  const name = bytes ? decodeUtf8(bytes) : encoded;
  return site === origin ? rootFolder + name.slice(1) : name;
}

/** A package may lie above the folder that the page's server has. */
export function urlFor(path: string): string {
  const encoded = (text: string) => encodeURI(text).replace(/[?#]/g, encodeURIComponent);
  return path.startsWith(rootFolder)
    ? `${origin}/${encoded(path.slice(rootFolder.length))}`
    : `file://${encoded(path)}`;
}

/** A missing file is a 404, but a path with no extension is taken for a server's route. */
function fromFile(url: string): Resource | undefined {
  const path = pathAt(url);
  if (path === undefined) return undefined;
  const extension = /\.(\w+)$/.exec(path)?.[1];
  const body = readFile(path);
  if (body) return { url, status: 200, type: mediaTypes[extension ?? ''] ?? 'application/octet-stream', body, path };
  return extension ? { url, status: 404, type: 'text/plain', body: new Uint8Array() } : undefined;
}

/** `url` is absolute. A server's answer is left open: it comes by `network` and has no resource. */
export function locate(url: string): Answer {
  if (url.startsWith('data:')) return { reply: 'data-url', resource: fromDataUrl(url) };
  if (url.startsWith('blob:')) return { reply: 'blob', resource: fromBlobUrl(url) };
  const resource = fromFile(url);
  return { reply: resource || !/^https?:/.test(url) ? 'local-file' : 'network', resource };
}

/** Like `locate`, with a stand-in for what a server would say. */
export function request(given: unknown, note?: (url: string) => void): Answer {
  const url = absolute(given);
  const answer = locate(url);
  if (answer.reply !== 'network') return answer;
  const { standInFor } = require('../common/fetch/stand_in.ts') as typeof import('../common/fetch/stand_in.ts');
  return { reply: 'network', resource: { url, ...standInFor(url, note) } };
}

export const textOf = ({ body }: Resource): string => decodeUtf8(body).replace(/^\ufeff/, '');
export const statusTextOf = ({ status }: Resource): string => (status === 200 ? 'OK' : 'Not Found');
