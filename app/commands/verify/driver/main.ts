// main.ts ORDER_FILE
// Drives a real browser. It is run by phaseloop itself or by Node, so it keeps to what both have.
// For each job it prints lines of JSON: {stdout} for each run or, in place of the rest, {error, timedOut}.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { BrowserKind } from './browser.ts';
import { chromium } from './chromium.ts';
import { Connection } from './connection.ts';
import { firefox } from './firefox.ts';
import type { Job } from './job.ts';
import { Site } from './site.ts';
import { preload, Visitor } from './visitor.ts';

interface Order {
  browser: 'chromium' | 'firefox';
  program: string;
  /** An empty folder. */
  profile: string;
  /** Without it, jobs are read from standard input, one on each line. */
  job?: Job;
}

const WARM_UP_LOADS = 8;

const report = (line: object): void => console.log(JSON.stringify(line));

function fail(error: string): never {
  report({ error });
  process.exit(1);
}

/** Gives the address to connect to. */
function launch(kind: BrowserKind, { program, profile }: Order, proxyPort: number): Promise<string> {
  const env = { ...process.env, TMPDIR: profile };
  const browser = spawn(program, kind.flags(profile, proxyPort), { env, stdio: ['ignore', 'ignore', 'pipe'] });
  process.on('exit', () => browser.kill());
  let printed = '';
  browser.on('error', (error) => fail(`cannot start ${program}: ${error.message}`));
  browser.on('exit', (code, signal) => {
    console.error(printed);
    fail(`${program} ${signal ? `crashed (${signal})` : `exited with code ${code}`} before the script had run`);
  });
  return new Promise((resolve) => {
    browser.stderr.on('data', (piece) => {
      printed = printed.slice(-4000) + piece;
      const address = kind.addressIn(printed);
      if (address) resolve(address);
    });
  });
}

async function perform(visitor: Visitor, job: Job): Promise<void> {
  try {
    for await (const stdout of visitor.runs(job)) report({ stdout });
  } catch (error) {
    const { message, timedOut } = error as Error & { timedOut?: boolean };
    report({ error: message, timedOut });
  }
}

async function main(order: Order): Promise<void> {
  const kind = { chromium, firefox }[order.browser];
  const site = new Site();
  const connection = await Connection.open(await launch(kind, order, await site.listen()));
  const visitor = new Visitor(await kind.attach(connection, preload), site);
  await visitor.warmUp(WARM_UP_LOADS);
  if (order.job) return perform(visitor, order.job);
  for await (const line of createInterface(process.stdin)) await perform(visitor, JSON.parse(line));
}

main(JSON.parse(readFileSync(process.argv.at(-1) as string, 'utf8'))).then(
  () => process.exit(0),
  (error) => fail(error.message),
);
