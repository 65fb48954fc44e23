// opendir: a directory read an entry at a time, with a trip for each batch of entries.

import { conform } from 'native:surface';
import { codedError } from '../../common/coded_errors.ts';
import { asyncDispose } from '../../common/properties.ts';
import { toOptions, toPath } from './arguments.ts';
import { readdir } from './entries.ts';
import type { Dirent } from './stats.ts';
import { call, type Form, runAsync, runPromise, runSync, type Steps } from './steps.ts';

type Callback<T> = (error: Error | null, value?: T) => void;

function runEither<T>(label: string, steps: Steps<T>, callback?: Callback<T>): Promise<T> | undefined {
  if (!callback) return runPromise(label, steps);
  runAsync(label, steps, callback);
}

export class Dir {
  readonly #path: string;
  readonly #entries: Dirent[];
  readonly #batchSize: number;
  #position = 0;
  #closed = false;

  constructor(path: string, entries: Dirent[], batchSize: number) {
    this.#path = path;
    this.#entries = entries;
    this.#batchSize = batchSize;
  }

  get path(): string {
    return this.#path;
  }

  read(callback?: Callback<Dirent | null>): Promise<Dirent | null> | undefined {
    return runEither('fs.Dir.read', this.#readSteps(), callback);
  }

  readSync(): Dirent | null {
    return runSync(this.#readSteps());
  }

  close(callback?: Callback<void>): Promise<void> | undefined {
    return runEither('fs.Dir.close', this.#closeSteps(), callback);
  }

  closeSync(): void {
    runSync(this.#closeSteps());
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    try {
      for (let entry = await this.read(); entry; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  async [asyncDispose](): Promise<void> {
    if (!this.#closed) await this.close();
  }

  *#readSteps(): Steps<Dirent | null> {
    this.#checkOpen();
    const index = this.#position++;
    if (index % this.#batchSize === 0 || index >= this.#entries.length) yield* call('idle');
    else yield 'tick';
    return this.#entries[index] ?? null;
  }

  *#closeSteps(): Steps<void> {
    this.#checkOpen();
    this.#closed = true;
    yield* call('idle');
  }

  #checkOpen(): void {
    if (this.#closed) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }
}

export function* opendir(form: Form, path: unknown, givenOptions?: unknown): Steps<Dir> {
  const options = toOptions(givenOptions);
  const entries = yield* readdir(form, path, { ...options, withFileTypes: true });
  return new Dir(toPath(path), entries as Dirent[], (options.bufferSize as number | undefined) ?? 32);
}

conform(Dir, 'node:fs.Dir');
