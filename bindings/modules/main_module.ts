// Starts a program whose entry is an ES module. Where its body runs decides whether ticks or jobs go first.
import { promiseState } from 'native:engine';
import { setEntryPending, throwAsRejection, waitForPoll } from 'native:entry';
import { profileName, queueMicrotask, rules } from 'native:host';
import { jobsOfImport } from 'native:releases';
import { define, defineSource } from './definitions.ts';
import { urlOfPath } from './files.ts';
import { loadGraph, type ModuleRecord, recordOf } from './graph.ts';
import { settings } from './settings.ts';

async function evaluateInJob(main: ModuleRecord): Promise<void> {
  await null;
  try {
    const evaluation = main.evaluate();
    if (promiseState(evaluation).state === 'fulfilled') return;
    setEntryPending(true);
    settings.pendingEntry = evaluation;
    await evaluation;
  } catch (error) {
    require('./link_error.ts').claimRejection(error);
    for (let job = 0; job < jobsOfImport().reportingEntry; job++) await null;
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
