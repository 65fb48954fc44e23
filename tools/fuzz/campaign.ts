// Holds the model against a real runtime on a range of generated programs, in each direction.
import { availableParallelism } from 'node:os';
import { Readable } from 'node:stream';
import { startBrowser } from './browser.ts';
import type { Dialect } from './forms.ts';
import { generate } from './generate.ts';
import { print, shrink } from './program.ts';
import { Store } from './store.ts';
import { type Order, verifySource } from './verify.ts';

export interface Campaign {
  host: string;
  seeds: number[];
  /** If not the host's own. */
  dialect?: Dialect;
  /** Programs that it has are not run again, and new runs are added to it. */
  store?: Store;
}

export interface Finding {
  seed: number;
  orders: Order[];
}

export const isNode = (host: string): boolean => host.startsWith('node');

export const seedRange = (from: number, count: number): number[] => Array.from({ length: count }, (_, i) => from + i);

export function share(part: number, whole: number): string {
  return `${part} of ${whole} (${((100 * part) / whole).toFixed(2)}%)`;
}

function forEachProgram({ host, seeds, dialect }: Campaign, judge: (source: string, seed: number) => Promise<Order[]>) {
  const examine = async (seed: number): Promise<Finding> => {
    const orders = await judge(print(generate(host, seed, dialect)), seed).catch((cause) => {
      throw new Error(`seed ${seed} on ${host}: ${cause.message}`);
    });
    return { seed, orders };
  };
  return Readable.from(seeds).map(examine, { concurrency: availableParallelism() }).toArray() as Promise<Finding[]>;
}

/** Adds what a browser prints to the store, for the programs that it lacks. It begins none after `seconds`. */
export async function recordInBrowser({ host, seeds }: Campaign, store: Store, seconds = Infinity): Promise<void> {
  const deadline = Date.now() + 1000 * seconds;
  const programs = seeds.map((seed) => ({ seed, source: print(generate(host, seed)) }));
  const missing = programs.filter(({ seed, source }) => !store.find(seed, source));
  if (missing.length === 0) return;
  await using browser = startBrowser(host);
  for (const { seed, source } of missing) {
    if (Date.now() < deadline) store.add(seed, source, await browser.observe(source, 3));
  }
}

/** The orders that the runtime printed in runs which knew nothing of the predictions. */
export async function observedOrders(campaign: Campaign): Promise<Finding[]> {
  const { host, store = new Store() } = campaign;
  if (!isNode(host)) await recordInBrowser(campaign, store);
  // The typical run will do, since verify then searches for each order that it lacks.
  const flags = ['--jobs', '1', '--max-runs', '1', '--max-steered', '0', '--runs', '6'];
  return forEachProgram(campaign, async (source, seed) => {
    const recording = store.find(seed, source);
    const orders = await verifySource(host, source, [...flags, '--seed', String(seed)], recording);
    const seen = orders.filter((order) => order.observed > 0);
    const bare = seen.map(({ stdout, exitCode, observed, steered }) => ({ stdout, exitCode, observed, steered }));
    if (!recording) store.add(seed, source, bare);
    return seen;
  });
}

/** The orders predicted within tight bounds, with Node steered towards each. */
export function predictedOrders(campaign: Campaign): Promise<Finding[]> {
  const flags = [
    '--jobs',
    '1',
    '--jitter',
    '2',
    '--delays',
    '1',
    '--runs',
    '0',
    '--max-steered',
    '10000',
    '--no-widen',
  ];
  return forEachProgram(campaign, async (source) => {
    const orders = await verifySource(campaign.host, source, flags);
    return orders.filter((order) => order.predicted);
  });
}

/** The smallest form of a program on which the runtime still prints something unpredicted. */
export async function shrunk(host: string, seed: number, dialect?: Dialect): Promise<string> {
  await using browser = isNode(host) ? undefined : startBrowser(host);
  const differs = async (source: string): Promise<boolean> => {
    const flags = ['--runs', '12', '--max-steered', '0'];
    const orders = await verifySource(host, source, flags, await browser?.observe(source, 12));
    return orders.some((order) => !order.predicted);
  };
  return print(await shrink(generate(host, seed, dialect), differs));
}
