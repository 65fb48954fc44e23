import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Setup } from '../page_format.ts';
import type { Trace } from '../trace_format.ts';
import { ask, EngineContext } from './engine.ts';
import { rewordResult, rewordTrace } from './playground_words.ts';
import { type Result, resultOf, resultOfTrace, withOrder } from './result.ts';
import type { Selection } from './selection.ts';

/** A search takes every core, so it waits for a pause in the typing. */
const PAUSE_BEFORE_SEARCH_MS = 250;

export interface LiveRun {
  /** The latest one, which stays on show until the next comes. */
  result?: Result;
  activity?: 'Running' | 'Looking for other orders' | 'Tracing this order';
  failure?: string;
}

function isWorthSearching({ stoppedBy, errors, steps }: Trace, hosts: string[]): boolean {
  const neverStarts = errors?.[0]?.message.startsWith('SyntaxError') && !steps[0]?.startsAt;
  return (stoppedBy === null || stoppedBy === 'waits-forever') && (hosts.length > 1 || !neverStarts);
}

/**
 * Runs a script whenever it changes: its typical order at once, then all its orders, and then the selected one if that
 * came without its steps.
 */
export function useLiveRun(setup: Setup, { host = 0, order = 0, schedule }: Selection): LiveRun {
  const engine = useContext(EngineContext);
  const [run, setRun] = useState<LiveRun>({ activity: 'Running' });
  const lastSource = useRef(setup.source);

  /** Gives the function that abandons it. */
  const start = (work: (update: (change: LiveRun) => void, signal: AbortSignal) => Promise<void>) => {
    const request = new AbortController();
    const update = (change: LiveRun) => request.signal.aborted || setRun(({ result }) => ({ result, ...change }));
    work(update, request.signal).catch((error: Error) => update({ failure: error.message }));
    return () => request.abort();
  };

  const { file, source, inputType, hosts, inputs } = setup;
  useLayoutEffect(
    () =>
      start(async (update, signal) => {
        const isTyping = lastSource.current !== source;
        lastSource.current = source;
        update({ activity: 'Running' });
        const trace = await ask(engine, 'trace', setup, signal);
        const first = rewordResult(resultOfTrace(trace));
        if (!isWorthSearching(trace, hosts)) return update({ result: first });
        // One host alone would make a comparison's columns come and go with each key.
        const keepsColumns = isTyping && hosts.length > 1 && run.result?.comparison;
        update({ ...(!keepsColumns && { result: first }), activity: 'Looking for other orders' });
        if (isTyping) await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_SEARCH_MS));
        signal.throwIfAborted();
        update({ result: rewordResult(resultOf(await ask(engine, 'races', setup, signal))) });
      }),
    [file, source, inputType, JSON.stringify([hosts, inputs])],
  );

  const { result, activity } = run;
  const races = activity === undefined || activity === 'Tracing this order' ? result?.hosts[host] : undefined;
  const listed = schedule ? races?.orders.find((each) => each.schedule === schedule) : races?.orders[order];
  const isFatal = listed?.stoppedBy === 'stuck' || listed?.stoppedBy === 'crashed';
  const missing = races && !listed?.trace && !isFatal ? (schedule ?? listed?.schedule) : undefined;
  useLayoutEffect(() => {
    if (!missing || !result || !races) return;
    const abandon = start(async (update, signal) => {
      update({ activity: 'Tracing this order' });
      const found = await ask(engine, 'order', { ...setup, hosts: [races.host], schedule: missing }, signal);
      if (found.trace) rewordTrace(found.trace);
      update({ result: withOrder(result, host, found) });
    });
    return () => {
      abandon();
      setRun((now) => (now.activity === 'Tracing this order' ? { result: now.result } : now));
    };
  }, [missing]);

  return run;
}
