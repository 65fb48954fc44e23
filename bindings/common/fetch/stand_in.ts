import { encodeUtf8 } from 'native:engine';
import { inBrowser } from '../host_kind.ts';
import { noteGap, notify } from '../notices.ts';

const advice = inBrowser
  ? 'Save the reply as a file beside the page, and ask for that.'
  : 'Start a server in the script, and ask that.';

export const noteStandIn = (url: string): void => noteGap('stand-in', `the reply from ${url}`, advice);

/** Notes the gap when the script first looks at `response`. Until then only its timing counts, which a search varies. */
export function noteWhenRead<Reply extends object>(response: Reply, url: string): Reply {
  const prototype = Object.getPrototypeOf(response);
  function get(target: object, key: string | symbol): unknown {
    if (key !== 'then') {
      Object.setPrototypeOf(response, prototype);
      noteStandIn(url);
    }
    return Reflect.get(target, key, response);
  }
  return Object.setPrototypeOf(response, new Proxy(Object.create(prototype), { get }));
}

/** The reply for a URL that only a real server could answer. */
export function standInFor(url: string, note = noteStandIn): { status: number; type: string; body: Uint8Array } {
  note(url);
  notify(`${url} gets a stand-in reply (200, {}); nothing reaches the network`);
  return { status: 200, type: 'application/json', body: encodeUtf8('{}') };
}
