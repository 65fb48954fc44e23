// A thread that makes a search's runs. It serves one search after another, each in a new copy of the engine.

import { writeSync } from 'node:fs';
import { Engine, Exit, type Snapshot } from '../host/engine.ts';
import { type Line, post, receive } from './mailbox.ts';
import { nodeHost } from './node_host.ts';
import { rememberedDisk } from './remembered_disk.ts';
import type { Shared } from './threads.ts';

/** What the search can see of a run while it goes on. */
export interface Window {
  /** The index PROGRESS changes all the time, and 1 and 2 hold how much has been printed on that descriptor. */
  counters: Int32Array;
  printed: Record<number, Uint8Array>;
}

export const PROGRESS = 0;

export interface SearchThreadData extends Shared {
  toSearch: Line;
  window: Window;
}

export interface Assignment {
  snapshot: Snapshot;
  server: number;
}

/** After an Assignment come questions, and then null. */
export type Question = Uint8Array | null;
export type Answer = Uint8Array | 'crashed';

export function serveSearches(data: SearchThreadData): never {
  const { toSearch } = data;
  const { counters, printed } = data.window;
  let isDismissed = false;
  const host = nodeHost(data, {
    'worker.nextQuestion': () => {
      const question = receive<Question>(toSearch);
      isDismissed = question === null;
      if (question === null) throw new Exit(0);
      counters.fill(0, 1);
      return [question];
    },
    'worker.answer': (bytes) => {
      post(toSearch, bytes.slice());
      return [];
    },
  });
  const onPrint = (descriptor: number, text: Uint8Array) => {
    const kept = text.subarray(0, printed[descriptor].length - counters[descriptor]);
    printed[descriptor].set(kept, counters[descriptor]);
    counters[descriptor] += kept.length;
  };
  const onProgress = () => {
    counters[PROGRESS]++;
  };

  while (true) {
    const { snapshot, server } = receive<Assignment>(toSearch);
    isDismissed = false;
    const disk = data.mayChangeFiles ? host.disk : rememberedDisk(host.disk);
    try {
      new Engine(data.module, { ...host, disk, onPrint, onProgress }).serveFrom(snapshot, server);
    } catch (error) {
      writeSync(2, `phaseloop: a worker failed: ${error}\n`);
    }
    if (isDismissed) continue;
    post(toSearch, 'crashed' satisfies Answer);
    while (receive<Question>(toSearch) !== null);
  }
}
