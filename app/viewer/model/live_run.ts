import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { Script } from '../page_format.ts';
import type { TracedRaces } from '../trace_format.ts';
import { EngineContext, fetchRaces, fetchTrace } from './engine.ts';
import { asRaces } from './orders.ts';

/** A search takes every core, so it waits for a pause in the typing. */
const PAUSE_BEFORE_SEARCH_MS = 250;

export interface LiveRun {
  /** The latest result, which stays on show until the next one comes. */
  hosts?: TracedRaces[];
  activity?: 'Running' | 'Looking for other orders';
  failure?: string;
}

/** Runs a script whenever it changes: its typical order at once, and then all its orders. */
export function useLiveRun(script: Script, host: string): LiveRun {
  const engine = useContext(EngineContext);
  const [run, setRun] = useState<LiveRun>({});

  useLayoutEffect(() => {
    const request = new AbortController();
    const { signal } = request;
    const update = (change: LiveRun) => signal.aborted || setRun(({ hosts }) => ({ hosts, ...change }));
    const runThenSearch = async () => {
      update({ activity: 'Running' });
      const trace = await fetchTrace(engine, script, host, signal);
      const worthSearching = trace.stoppedBy === null && trace.steps.length > 1;
      update({ hosts: [asRaces(trace)], activity: worthSearching ? 'Looking for other orders' : undefined });
      if (!worthSearching) return;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_SEARCH_MS));
      update({ hosts: [await fetchRaces(engine, script, host, signal)] });
    };
    runThenSearch().catch((error: Error) => update({ failure: error.message }));
    return () => request.abort();
  }, [script.file, script.source, script.inputType, host]);

  return run;
}
