// The figures of docs/conformance.md.
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readJson, root } from '../project.ts';
import { type Campaign, type Finding, isNode, observedOrders, predictedOrders, share } from './campaign.ts';
import { type Observed, type Order, verifyFile } from './verify.ts';

function report(label: string, findings: Finding[], agrees: (order: Order) => boolean): void {
  const orders = findings.flatMap((finding) => finding.orders);
  console.log(`  ${label}: ${share(orders.filter(agrees).length, orders.length)}`);
  const others = findings.filter((finding) => !finding.orders.every(agrees)).map(({ seed }) => seed);
  if (others.length > 0) console.log(`    seeds with exceptions: ${others.join(' ')}`);
}

/** Prints how much of what was observed was predicted, and returns the seeds of the rest. */
export async function reportObserved(campaign: Campaign): Promise<number[]> {
  const findings = await observedOrders(campaign);
  const orders = findings.flatMap((finding) => finding.orders);
  const narrowly = orders.filter((order) => order.predicted && !order.widened);
  console.log(`${campaign.host}, ${findings.length} programs`);
  report('observed orders that were predicted', findings, (order) => order.predicted);
  console.log(`  the same without widening the bounds: ${share(narrowly.length, orders.length)}`);
  return findings.filter((finding) => finding.orders.some((order) => !order.predicted)).map(({ seed }) => seed);
}

export async function reportPredicted(campaign: Campaign): Promise<void> {
  if (!isNode(campaign.host)) return;
  const findings = await predictedOrders(campaign);
  console.log(`${campaign.host}, ${findings.length} programs`);
  report('predicted orders that Node then printed', findings, (order) => order.observed > 0);
}

/** For the racy loop cases: how many of the orders listed with `--jitter 1` are real. */
export async function reportRacyCases(host: string): Promise<void> {
  let listed = 0;
  const invented: string[] = [];
  for (const file of globSync(join(root, 'test/cases/loop-*.js')).sort()) {
    const recorded = readJson<Record<string, Observed[]>>(`${file}on`)[host];
    if (!recorded || !(recorded.length > 1 || basename(file).includes('race'))) continue;
    const orders = await verifyFile(host, file, ['--jitter', '1', '--runs', '0', '--no-widen']);
    for (const { stdout, exitCode, observed } of orders.filter((order) => order.predicted)) {
      listed++;
      if (observed > 0 || recorded.some((order) => order.stdout === stdout && order.exitCode === exitCode)) continue;
      invented.push(`  ${basename(file)}: ${stdout.trimEnd().replaceAll('\n', ' | ')}`);
    }
  }
  console.log([`${host}: ${share(listed - invented.length, listed)} recorded or reproduced`, ...invented].join('\n'));
}
