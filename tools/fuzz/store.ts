// What real runtimes printed for generated programs: a file for each host, and in it a line for each seed.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Observed } from './verify.ts';

interface Recording {
  seed: number;
  /** Of the program's text, so that a change to the generator cannot pair a recording with another program. */
  digest: string;
  orders: Observed[];
}

const digestOf = (source: string): string => createHash('sha256').update(source).digest('hex').slice(0, 8);

export class Store {
  readonly #file: string | undefined;
  readonly #recordings: Recording[];

  /** Without a folder, nothing is kept. */
  constructor(folder?: string, host?: string) {
    if (folder) mkdirSync(folder, { recursive: true });
    this.#file = folder && join(folder, `${host}.jsonl`);
    const lines = this.#file && existsSync(this.#file) ? readFileSync(this.#file, 'utf8').split('\n') : [];
    this.#recordings = lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  get seeds(): number[] {
    return this.#recordings.map(({ seed }) => seed);
  }

  find(seed: number, source: string): Observed[] | undefined {
    const digest = digestOf(source);
    return this.#recordings.find((recording) => recording.seed === seed && recording.digest === digest)?.orders;
  }

  add(seed: number, source: string, orders: Observed[]): void {
    const recording = { seed, digest: digestOf(source), orders };
    this.#recordings.push(recording);
    if (this.#file) appendFileSync(this.#file, `${JSON.stringify(recording)}\n`);
  }
}
