declare module 'native:fs' {
  /** The fields of `struct stat`, with each time as seconds and nanoseconds. */
  export type RawStatus = Float64Array;
  export type Entry = [name: string, type: number];
  /** A path or a descriptor. */
  type File = string | number;

  export interface SystemCalls {
    /** A trip that does nothing. */
    idle(): number;
    /** All the calls of a readFile, each a trip of its own: see whole_file_read.hpp. */
    readFile(
      file: File,
      flags: number,
      opensAndCloses: boolean,
      largestRead: number,
      readsToEmpty: boolean,
      signal?: AbortSignal,
    ): Uint8Array | [errno: number, call: string];
    open(path: string, flags: number, mode: number): number;
    close(fd: number): number;
    read(fd: number, length: number, position: number): Uint8Array;
    write(fd: number, bytes: Uint8Array, position: number): number;
    ftruncate(fd: number, size: number): number;
    fsync(fd: number): number;
    stat(file: File): RawStatus;
    lstat(path: string): RawStatus;
    access(path: string, mode: number): number;
    chmod(file: File, mode: number): number;
    chown(file: File, user: number, group: number, keepLink: boolean): number;
    utime(file: File, accessed: number, modified: number, keepLink: boolean): number;
    scandir(path: string): Entry[];
    mkdir(path: string, mode: number): number;
    mkdtemp(prefix: string): string;
    rmdir(path: string): number;
    unlink(path: string): number;
    rename(from: string, to: string): number;
    copyfile(from: string, to: string, flags: number): number;
    link(existing: string, path: string): number;
    symlink(target: string, path: string): number;
    readlink(path: string): string;
    realpath(path: string): string;
    cwd(): string;
    chdir(path: string): number;
  }

  /** Makes a call at once. A negative number is a libuv error. */
  export function perform<Name extends keyof SystemCalls>(
    name: Name,
    args: Parameters<SystemCalls[Name]>,
  ): ReturnType<SystemCalls[Name]> | number;

  /** Makes a call on the pool, for the API called `label`. `done` gets what `perform` would return. */
  export function submit(
    name: keyof SystemCalls,
    args: unknown[],
    label: string,
    done: (result: unknown) => void,
  ): void;

  // The next three tell a search which trips commute.
  /** For a further trip of the operation whose `done` is running. */
  export const submitNext: typeof submit;
  /** For the promise that the operation just submitted will settle. */
  export function promised<T>(promise: Promise<T>): Promise<T>;
  /** For an operation that looks at something of the program's between its trips. */
  export function noteSharing(): void;

  /** Counts the operations that release 0.1.0 took here beyond those of today: see file_costs.hpp. */
  export function countSpared(operations: number): void;

  /** The platform's O_ flags. */
  export const openFlags: Record<string, number>;
}
