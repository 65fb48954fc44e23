// What a thread knows of itself. A worker fills it in before its script runs.
import type { MessagePort } from '../ports/message_port.ts';

export const thread = {
  id: 0,
  name: '',
  parentPort: null as MessagePort | null,
  workerData: null as unknown,
  environmentData: new Map<unknown, unknown>(),
  hasWorkers: false,
};

export const SHARE_ENV: unique symbol = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** What a worker is started with. The last two are packed. */
export interface Setup {
  control: number;
  port: number;
  /** A path, or with `evaluates`, the source. */
  script: string;
  evaluates?: 'script' | 'module';
  name: string;
  argv: string[];
  env: Record<string, string>;
  hasInput: boolean;
  workerData: string;
  environmentData?: string;
}
