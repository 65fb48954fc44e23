declare module 'native:process' {
  export function getVariable(name: string): string | undefined;
  /** Removes the variable if `value` is undefined. Every change is undone when the run ends. */
  export function setVariable(name: string, value: string | undefined): void;
  export function variableNames(): string[];

  /** The executable, the script if it is a file, and the script's arguments. */
  export function commandLine(): string[];
  export function identity(): Record<'pid' | 'ppid' | 'uid' | 'gid' | 'fileModeMask', number>;
  /** Memory in bytes, and processor time in microseconds. */
  export function usage(): Record<'rss' | 'heap' | 'user' | 'system', number>;
  export function terminalSize(fd: number): [columns: number, rows: number];
}

declare module 'native:process_events' {
  /** A stream is a pipe, socket or terminal. */
  export function inputKind(): 'none' | 'file' | 'stream';
  /** Waits for the next bytes of standard input, which are none at its end. Undefined stops the wait. */
  export function readInput(reader: ((bytes: Uint8Array) => void) | undefined): void;
  /** Undefined gives the signal its default action again. */
  export function watchSignal(signal: number, listener: (() => void) | undefined): void;
  /** Gives a libuv error, or a `Process::Delivery`. */
  export function sendSignal(pid: number, signal: number): number | 'sent' | 'unheard' | 'out of reach';
}
