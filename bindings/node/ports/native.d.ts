// The receiving ends of message ports, named by number.
declare module 'native:ports' {
  /** `receive` gets each message, and last of all `undefined` if the other end has closed. A new port is unreferenced. */
  export function open(receive: (message: never) => void): number;
  /** Queues a message. `undefined` is delivered even to a port that has not been started. */
  export function post(port: number, message: object | string | undefined, label?: string): void;
  /** Takes the first message out of the queue. */
  export function take(port: number): unknown;
  export function setStarted(port: number, started: boolean): void;
  export function setReferenced(port: number, referenced: boolean): void;
  /** Calls `closed` in the close phase. */
  export function close(port: number, closed: () => void): void;
}
