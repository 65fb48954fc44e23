declare module 'native:os' {
  export function machine(): Record<
    'type' | 'release' | 'version' | 'machine' | 'hostname' | 'username' | 'homedir' | 'shell',
    string
  > &
    Record<'totalMemory' | 'freeMemory' | 'uptime' | 'parallelism', number> & { loadAverages: number[] };
  /** Every error that libuv knows, by its negative code. */
  export function systemErrors(): [code: number, name: string, message: string][];
  export function signalNumbers(): Record<string, number>;
}
