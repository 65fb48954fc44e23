// The page's side of `phaseloop play`.

import type { Script } from '../page_format.ts';
import type { Trace, TracedRaces } from '../trace_format.ts';

async function ask<T>(path: string, script: Script, host: string, signal: AbortSignal): Promise<T> {
  const { file, source, inputType } = script;
  const response = await fetch(`${path}${location.search}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ file, source, inputType, host }),
    signal,
  }).catch((cause) => {
    throw new Error('The server does not answer. Is phaseloop play still running?', { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Aborting a request stops its script. */
export const fetchTrace = (script: Script, host: string, signal: AbortSignal) =>
  ask<Trace>('/trace', script, host, signal);

export const fetchRaces = async (script: Script, host: string, signal: AbortSignal) =>
  (await ask<{ races: TracedRaces }>('/races', script, host, signal)).races;
