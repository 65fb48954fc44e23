// The folder of this run, in which `hunt` leaves a plan and reads a log. The formats are in ../run_log.hpp.

import { join } from 'node:path';
import { threadId } from 'node:worker_threads';
import { now, openSync, readFileSync, writeSync } from './originals.ts';

interface Plan {
  /** Whether to log all the user's work, and not only the delays. */
  survey: boolean;
  /** Milliseconds by place. */
  delays: Record<string, number>;
  /** By place, the work after whose callback a hold ends, if that comes sooner. */
  until: Record<string, string>;
  /** The runner's time limits to cut short, and to how many milliseconds. */
  limits: Record<string, number>;
}

export const inRunFolder = (name: string) => join(__dirname, name);
export const plan: Plan = JSON.parse(readFileSync(inRunFolder('plan.json'), 'utf8'));
export const hasDelays = Object.keys(plan.delays).length > 0;

const { stringify } = JSON;
const thread = `${process.pid}.${threadId}.${Math.floor(now())}`;
const logFile = openSync(inRunFolder('log'), 'a');

/** Each line is written at once, since the process may be killed. */
export function append(file: number, line: string) {
  try {
    writeSync(file, `${line}\n`);
  } catch {
    // The program has closed or mocked the file, which must not fail it.
  }
}

export function log(event: string, ...fields: unknown[]) {
  append(logFile, stringify([thread, event, ...fields]));
}
