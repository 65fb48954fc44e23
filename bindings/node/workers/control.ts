// The channel on which a worker and its parent speak of the worker itself: its start, its standard streams and its
// uncaught error.
import * as ports from 'native:ports';
import * as threads from 'native:threads';

/** Text, or bytes. `null` ends the stream. */
export type Chunk = string | number[] | null;

export type Notice =
  | { kind: 'online' }
  | { kind: 'error'; packed: string }
  | { kind: 'data'; fd: number; chunks: Chunk[] }
  | { kind: 'wanted'; fd: number };

const labels = {
  online: 'online event of the worker',
  error: 'error of the worker',
  data: 'output of the worker',
  wanted: 'request for more output',
};

export class Control {
  readonly #end: number;
  readonly #port: number;
  readonly #receive: (text?: string) => void;
  #awaited = 0;
  #open = true;

  /** `first` runs as if it were the first message. */
  constructor(end: number, hear: (notice: Notice) => void, first?: () => void) {
    this.#end = end;
    this.#receive = (text) => text && hear(JSON.parse(text));
    this.#port = ports.open((message?: string | (() => void)) =>
      typeof message === 'function' ? message() : this.#receive(message),
    );
    ports.setStarted(this.#port, true);
    if (first) ports.post(this.#port, first, 'script');
    threads.bind(end, this.#port);
  }

  send(notice: Notice): void {
    if (this.#open) threads.send(this.#end, JSON.stringify(notice), labels[notice.kind], []);
  }

  /** Counts the things that keep the loop alive until the other thread has spoken. */
  await(change: 1 | -1): void {
    this.#awaited += change;
    if (this.#open) ports.setReferenced(this.#port, this.#awaited > 0);
  }

  /** Hears what is left, at once. */
  close(): void {
    for (let text = ports.take(this.#port); text; text = ports.take(this.#port)) this.#receive(text as string);
    this.#open = false;
    ports.close(this.#port, () => {});
  }
}
