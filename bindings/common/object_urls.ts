// https://w3c.github.io/FileAPI/#url
import { Blob } from './blob.ts';
import { inBrowser } from './host_kind.ts';

const blobsByUrl = new Map<string, Blob>();
let urlsMade = 0;

export function createObjectURL(blob: Blob): string {
  if (!(blob instanceof Blob)) throw new TypeError('createObjectURL needs a Blob');
  const id = `00000000-0000-4000-8000-${(++urlsMade).toString(16).padStart(12, '0')}`;
  const url = inBrowser ? `blob:http://localhost/${id}` : `blob:nodedata:${id}`;
  blobsByUrl.set(url, blob);
  return url;
}

export function revokeObjectURL(url: string): void {
  blobsByUrl.delete(`${url}`);
}

export function resolveObjectURL(url: string): Blob | undefined {
  return blobsByUrl.get(`${url}`);
}
