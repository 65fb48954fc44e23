import { encodeUtf8 } from 'native:engine';
import { inBrowser } from '../host_kind.ts';
import { noteGap, notify } from '../notices.ts';

const advice = inBrowser
  ? 'Save the reply as a file beside the page, and ask for that.'
  : 'Start a server in the script, and ask that.';

/** The reply for a URL that only a real server could answer. */
export function standInFor(url: string): { status: number; type: string; body: Uint8Array } {
  noteGap('stand-in', `the reply from ${url}`, advice);
  notify(`${url} gets a stand-in reply (200, {}); nothing reaches the network`);
  return { status: 200, type: 'application/json', body: encodeUtf8('{}') };
}
