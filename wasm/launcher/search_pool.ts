// The search's side of its threads. See wasm/port/worker_process.cpp.

import type { Worker } from 'node:worker_threads';
import type { Snapshot } from '../host/engine.ts';
import { asNumber, type Services, type Word } from '../host/services.ts';
import { type Line, newLine, poll, post, sharedCounter, waitFor } from './mailbox.ts';
import type { Request } from './main_thread.ts';
import { type Answer, type Assignment, PROGRESS, type Question, type Window } from './search_thread.ts';
import { type Shared, startThread } from './threads.ts';

/** Of a stuck run's output on each descriptor. */
const MOST_KEPT_BYTES = 2 ** 20;

class SearchThread {
  readonly #thread: Worker;
  readonly #line: Line;
  readonly #window: Window;
  #unanswered = 0;
  #answer?: Word[];
  #patience = 0;
  #lastProgress = 0;
  #secondsSinceProgress = 0;

  constructor({ module, terminal, toMain, mayChangeFiles }: Shared, bell: Int32Array) {
    const [line, toSearch] = newLine(bell);
    const [forMain, toMainThread] = newLine();
    const room = () => new Uint8Array(new SharedArrayBuffer(MOST_KEPT_BYTES));
    this.#line = line;
    this.#window = { counters: new Int32Array(new SharedArrayBuffer(12)), printed: { 1: room(), 2: room() } };
    post(toMain, { connect: forMain } satisfies Request, [forMain.port]);
    this.#thread = startThread({
      module,
      terminal,
      mayChangeFiles,
      toMain: toMainThread,
      toSearch,
      window: this.#window,
    });
  }

  get isBusy(): boolean {
    return this.#unanswered > 0;
  }

  assign(assignment: Assignment, patience: number): void {
    this.#patience = patience;
    post(this.#line, assignment, [assignment.snapshot.bytes.buffer as ArrayBuffer]);
  }

  ask(question: Uint8Array): void {
    this.#unanswered++;
    post(this.#line, question.slice() satisfies Question);
  }

  hasAnswer(): boolean {
    const answer = this.#answer ? undefined : poll<Answer>(this.#line);
    if (answer) this.#answer = answer === 'crashed' ? [answer] : ['answered', answer, ''];
    return this.#answer !== undefined;
  }

  takeAnswer(): Word[] {
    const answer = this.#answer as Word[];
    this.#answer = undefined;
    this.#secondsSinceProgress = 0;
    if (answer[0] === 'answered') this.#unanswered--;
    return answer;
  }

  /** Takes it to be stuck once it has used up its patience without looking at the time. */
  charge(seconds: number): void {
    const { counters, printed } = this.#window;
    const progress = Atomics.load(counters, PROGRESS);
    this.#secondsSinceProgress = progress === this.#lastProgress ? this.#secondsSinceProgress + seconds : 0;
    this.#lastProgress = progress;
    if (this.#secondsSinceProgress < this.#patience || this.hasAnswer()) return;
    this.#answer = ['stuck', ...[1, 2].map((descriptor) => printed[descriptor].slice(0, counters[descriptor]))];
  }

  /** Says whether it can serve another search. */
  dismiss(): boolean {
    if (this.isBusy) this.#thread.terminate();
    else post(this.#line, null satisfies Question);
    return !this.isBusy;
  }
}

function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export function searchServices(shared: Shared, snapshot: (endOfHeap: number) => Snapshot): Services {
  const bell = sharedCounter();
  const spare: SearchThread[] = [];
  const byId = new Map<number, SearchThread>();
  const at = (id: Uint8Array) => byId.get(asNumber(id)) as SearchThread;
  let used = processorSeconds();

  /** By processor time, so that a busy machine makes no run look stuck. Each busy thread is charged an equal share. */
  function keepWatch(): void {
    const busy = [...byId.values()].filter((thread) => thread.isBusy);
    const before = used;
    used = processorSeconds();
    for (const thread of busy) thread.charge((used - before) / busy.length);
  }

  function idsWithAnswers(): number[] | undefined {
    const ids = [...byId].flatMap(([id, thread]) => (thread.hasAnswer() ? id : []));
    return ids.length > 0 ? ids : undefined;
  }

  return {
    'workers.start': (id, server, endOfHeap, patience) => {
      const thread = spare.pop() ?? new SearchThread(shared, bell);
      thread.assign({ snapshot: snapshot(asNumber(endOfHeap)), server: asNumber(server) }, asNumber(patience));
      byId.set(asNumber(id), thread);
      used = processorSeconds();
      return ['started'];
    },
    'workers.send': (id, question) => {
      at(id).ask(question);
      return [];
    },
    'workers.wait': (milliseconds) => {
      keepWatch();
      return waitFor(bell, idsWithAnswers, asNumber(milliseconds)) ?? [];
    },
    'workers.receive': (id) => at(id).takeAnswer(),
    'workers.end': (id) => {
      if (at(id).dismiss()) spare.push(at(id));
      byId.delete(asNumber(id));
      return [];
    },
  };
}
