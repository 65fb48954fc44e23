// Child processes and workers: keeps the preload in them, and tells them which of the user's lines started them.

import { ChildProcess } from 'node:child_process';
import { basename } from 'node:path';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import { stall } from './delays.ts';
import { authorOf } from './frames.ts';
import { wrap } from './originals.ts';
import { currentSite, enter, nameThread, type Origin, type Site, Work } from './work.ts';

const PARENT = 'PHASELOOP_PARENT';
/** Windows ignores the case of a variable's name. */
const NODE_OPTIONS = process.platform === 'win32' ? /^NODE_OPTIONS$/i : /^NODE_OPTIONS$/;
/** What brings the preload and the steady clock into a Node. */
const carriers = Object.entries(process.env).filter(([name]) =>
  ['LD_PRELOAD', 'PHASELOOP_PRELOAD', 'PHASELOOP_CLOCK'].includes(name),
);
const preloadOption = process.env.PHASELOOP_PRELOAD ?? '';

interface Parent {
  name: string;
  site: Site;
}

function describeParent(site: Site | undefined): string {
  if (!site) return '';
  // It only gives the child a name. Called off at once, it is no place and no neighbour.
  const work = new Work('request', 'spawn', site);
  work.note('cancel');
  return JSON.stringify({ name: work.key + work.occurrence, site } satisfies Parent);
}

export const watchWorker = (site: Site | undefined) => setEnvironmentData(PARENT, describeParent(site));

export function watchSpawns() {
  wrap(ChildProcess.prototype, 'spawn', (call, [options]) => {
    if (!Array.isArray(options?.envPairs)) return call();
    const env = new Map<string, string>(options.envPairs.map((pair: string) => pair.split(/=(.*)/s, 2)));
    const optionsName = [...env.keys()].find((name) => NODE_OPTIONS.test(name)) ?? 'NODE_OPTIONS';
    const nodeOptions = env.get(optionsName) ?? '';
    const isNode = options.file === process.execPath || /^node(\.exe)?$/i.test(basename(String(options.file)));
    if (!isNode && !env.has('PHASELOOP_PRELOAD')) return call();

    for (const [name, value] of carriers) if (!env.has(name)) env.set(name, value ?? '');
    if (!nodeOptions.includes(preloadOption)) env.set(optionsName, `${preloadOption} ${nodeOptions}`);
    const parent = describeParent(currentSite());
    if (parent) env.set(PARENT, parent);
    options.envPairs = Array.from(env, (pair) => pair.join('='));
    return call();
  });
}

/** Returns the origin of this thread's work, if the user's code started it. */
export function startThread(): Origin | undefined {
  const described = isMainThread ? process.env[PARENT] : (getEnvironmentData(PARENT) as string | undefined);
  delete process.env[PARENT];
  setEnvironmentData(PARENT, '');
  if (!described || authorOf(process.argv[1]) === 'runner' || process.execArgv.includes('--test')) return undefined;
  const { name, site }: Parent = JSON.parse(described);
  nameThread(name);
  const work = new Work('start', isMainThread ? 'start of the child process' : 'start of the worker', site);
  stall(work.planned('c'));
  enter(site, work);
  return site;
}
