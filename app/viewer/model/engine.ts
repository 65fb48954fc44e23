// All that the playground asks of phaseloop. A route is one of `phaseloop play --worker ROUTE`.

import { createContext } from 'preact';
import type { InputType } from '../page_format.ts';
import type { Trace, TracedOrder, TracedRaces, ViewerDocument } from '../trace_format.ts';

/** Takes and gives JSON text, and rejects with a sentence for the user. Aborting a request stops its script. */
export type Engine = (route: string, body: string, signal: AbortSignal) => Promise<string>;

export const EngineContext = createContext<Engine>(() => Promise.reject(new Error('This page cannot run scripts.')));

interface Request {
  /** The source may be TypeScript, JSX, HTML or Markdown, whatever this name says. */
  file: string;
  source: string;
  inputType?: InputType;
  /** One host may also be given as `host`. A page runs only on the browsers among them, or else on `browser`. */
  hosts: string[];
  /** As `--input` takes them. */
  inputs?: string[];
}

interface Routes {
  /** The typical order on the first host. */
  trace: [Request, Trace];
  /** All the orders; for several hosts, their comparison. */
  races: [Request, ViewerDocument];
  /** One order, held against the typical one of the first host. */
  order: [Request & { schedule: string }, TracedOrder];
  /** The orders on the first host, with their `reasons`. */
  lesson: [Request, { races: TracedRaces }];
  /** What `--html` would write. */
  report: [Request, { html: string }];
  /** What the file of `play FILE` holds now. */
  file: [object, { source: string }];
}

export async function ask<Route extends keyof Routes>(
  engine: Engine,
  route: Route,
  request: Routes[Route][0],
  signal: AbortSignal = new AbortController().signal,
): Promise<Routes[Route][1]> {
  return JSON.parse(await engine(route, JSON.stringify(request), signal));
}
