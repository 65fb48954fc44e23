import { encodeUtf8 } from 'native:engine';
import { write } from 'native:host';

const announced = new Set<string>();

/** The reply for a URL that only a real server could answer. Each URL is announced once, on standard error. */
export function standInFor(url: string): { status: number; type: string; body: Uint8Array } {
  if (!announced.has(url)) write(2, `phaseloop: ${url} gets a stand-in reply (200, {}); nothing reaches the network\n`);
  announced.add(url);
  return { status: 200, type: 'application/json', body: encodeUtf8('{}') };
}
