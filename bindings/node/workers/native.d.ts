// Threads, and the channels between them. An end of a channel is named by number, and `end ^ 1` is its other end.
declare module 'native:threads' {
  export const threadId: number;

  /** Returns the worker's id. `carried` are the ends named in `setup`. The port `exits` gets `[id, code]` as JSON. */
  export function start(setup: string, carried: number[], exits: number): number;
  export function terminate(id: number): void;
  /** In a worker: runs its script. */
  export function runEntry(path: string, source: string, isModule: boolean): void;

  /** The end of a thread closes its channels, but for those of which its parent hears by its exit. */
  export function openChannel(closesWithExit?: boolean): number;
  /** Has a port of `native:ports` receive what is sent to `end`. With port 0, that is kept for a later one. */
  export function bind(end: number, port: number): void;
  /** Sends from `end` to the other. `undefined` closes the channel. `label` names the message in a trace. */
  export function send(end: number, text: string | undefined, label: string, carried: number[]): void;

  /** From now on the other threads go on whenever this one is busy. */
  export function noteWatchful(): void;
  export function chargeLog(): void;
  export function chargeFirstFlush(): void;

  export function share(memory: SharedArrayBuffer): number;
  export function shared(number: number): SharedArrayBuffer;
  /** `cell` begins at the address that is waited on. */
  export function wait(cell: ArrayBufferView, timeout: number): 'ok' | 'timed-out' | 'stuck';
  export function notify(cell: ArrayBufferView, most: number): number;
}
