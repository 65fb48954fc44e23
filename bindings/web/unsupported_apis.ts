// What a browser has and phaseloop does not. Each is there for `typeof` tests, and throws when it is used.
import { refuse } from '../common/unsupported.ts';

function refusing(prefix: string, names: string): Record<string, unknown> {
  const holder = {};
  refuse(holder, prefix, names.split(' '));
  return holder;
}

export const { Audio, AudioContext, DOMParser, EventSource, FormData, SharedWorker, WebSocket, open } = refusing(
  '',
  'Audio AudioContext DOMParser EventSource FormData SharedWorker WebSocket open',
);
export const customElements = refusing('customElements.', 'define get whenDefined');
export const indexedDB = refusing('indexedDB.', 'open deleteDatabase');
