// A negative result is a libuv error.
declare module 'native:children' {
  export interface Command {
    file: string;
    /** With the program's own name first. */
    args: string[];
    environment: string[];
    directory: string;
    /** For each of the child's descriptors: one of ours, -1 to ignore it or -2 for a pipe. */
    descriptors: number[];
    detached: boolean;
  }
  export type Exit = [code: number, signal: number];

  /** Whether this run may start processes. */
  export const allowed: boolean;
  /** Whether a child can be given the run's own files and output. */
  export const shareDescriptors: boolean;

  /** `pipes` holds a socket for each piped descriptor, and otherwise 0. */
  export function spawn(
    command: Command,
    exited: (exit: Exit) => void,
  ): [child: number, pid: number, pipes: number[]] | number;
  export function kill(child: number, signal: number): number;
  export function setReferenced(child: number, referenced: boolean): void;

  /** Runs a child to its end. `error` says which limit, if any, had it killed. A timeout of 0 is none. */
  export function run(
    command: Command,
    input: Uint8Array,
    limits: { timeout: number; maxBuffer: number; killSignal: number },
  ): [pid: number, exit: Exit, output: Uint8Array[], error: number] | number;
}
