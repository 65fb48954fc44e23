// All that the playground asks of phaseloop. A route is one of `phaseloop play --worker ROUTE`.

import { createContext } from 'preact';
import type { Script } from '../page_format.ts';
import type { Trace, TracedRaces } from '../trace_format.ts';

/** Takes and gives JSON text, and rejects with a sentence for the user. Aborting a request stops its script. */
export type Engine = (route: string, body: string, signal: AbortSignal) => Promise<string>;

export const EngineContext = createContext<Engine>(() => Promise.reject(new Error('This page cannot run scripts.')));

async function ask<T>(engine: Engine, route: string, script: Script, host: string, signal: AbortSignal): Promise<T> {
  const { file, source, inputType } = script;
  return JSON.parse(await engine(route, JSON.stringify({ file, source, inputType, host }), signal));
}

export const fetchTrace = (engine: Engine, script: Script, host: string, signal: AbortSignal) =>
  ask<Trace>(engine, 'trace', script, host, signal);

export const fetchRaces = async (engine: Engine, script: Script, host: string, signal: AbortSignal) =>
  (await ask<{ races: TracedRaces }>(engine, 'races', script, host, signal)).races;
