// Starts a program whose entry is an ES module. Where its body runs decides whether ticks or jobs go first.
import { promiseState } from 'native:engine';
import { profileName, queueMicrotask, rules } from 'native:host';
import { setEntryPending, throwAsRejection, waitForPoll } from 'native:entry';
import { define, defineSource } from './definitions.ts';
import { urlOfPath } from './files.ts';
import { loadGraph, type ModuleRecord, recordOf } from './graph.ts';

/** Node's loader passes an error up through this many jobs before it is reported. */
function jobsToReport(): number {
  return rules.asyncModuleLoader || !rules.entryModuleInJob ? 3 : 4;
}

async function evaluateInJob(main: ModuleRecord): Promise<void> {
  await null;
  try {
    const evaluation = main.evaluate();
    if (promiseState(evaluation).state === 'fulfilled') return;
    setEntryPending(true);
    await evaluation;
  } catch (error) {
    require('./link_error.ts').claimRejection(error);
    for (let job = 1; job < jobsToReport(); job++) await null;
    queueMicrotask(() => throwAsRejection(error));
  } finally {
    setEntryPending(false);
  }
}

export function runMainModule(source: string, name: string, path: string): void {
  if (!rules.esModules) throw new SyntaxError(`${profileName} has no ES modules`);
  const url = urlOfPath(path);
  const main = recordOf(url, () => ({ ...defineSource(source, path, url, true), name }));
  loadGraph(url, define);
  if (rules.asyncModuleLoader) waitForPoll(() => evaluateInJob(main));
  else if (rules.entryModuleInJob || main.awaitsAtTopLevel()) evaluateInJob(main);
  else main.evaluateNow();
}
