declare module 'native:process' {
  export function getVariable(name: string): string | undefined;
  /** Removes the variable if `value` is undefined. Every change is undone when the run ends. */
  export function setVariable(name: string, value: string | undefined): void;
  export function variableNames(): string[];

  export function launch(): { argv: string[]; execPath: string };
  export function identity(): {
    pid: number;
    ppid: number;
    uid: number;
    gid: number;
    platform: string;
    arch: string;
    fileModeMask: number;
  };
  /** Memory in bytes, and processor time in microseconds. */
  export function usage(): { rss: number; heap: number; user: number; system: number };
  export function terminalSize(fd: number): [columns: number, rows: number];
}
