// Watches on paths, named by number.
declare module 'native:watchers' {
  /** A negative number is a libuv error. A new watch is referenced. */
  export function open(path: string, listener: (event: [renamed: number, name: Uint8Array]) => void): number;
  export function setReferenced(watch: number, referenced: boolean): void;
  export function close(watch: number): void;

  /** See phases/node/file_polls.hpp. */
  export function openPoll(interval: number, look: () => void): number;
  export function restPoll(poll: number): void;
  export function setPollReferenced(poll: number, referenced: boolean): void;
  export function closePoll(poll: number): void;
}
