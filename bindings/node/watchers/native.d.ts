// Watches on paths, named by number.
declare module 'native:watchers' {
  /** A negative number is a libuv error. A new watch is referenced. */
  export function open(path: string, listener: (event: [renamed: number, name: Uint8Array]) => void): number;
  export function setReferenced(watch: number, referenced: boolean): void;
  export function close(watch: number): void;
}
