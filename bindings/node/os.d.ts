declare module 'native:os' {
  export function kernel(): Record<'type' | 'release' | 'version' | 'machine', string>;
  export function account(): Record<'hostname' | 'username' | 'homedir' | 'shell', string>;
  export function load(): Record<'totalMemory' | 'freeMemory' | 'uptime' | 'parallelism', number> & {
    averages: number[];
  };
  /** Every error that libuv knows, by its negative code. */
  export function systemErrors(): [code: number, name: string, message: string][];
  export function signalNumbers(): Record<string, number>;
}
