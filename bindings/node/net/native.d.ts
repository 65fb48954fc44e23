// Sockets are named by number. A negative result is a libuv error.
declare module 'native:sockets' {
  export const reachesOtherMachines: boolean;
  export type Address = [host: string, port: number];

  export function openStream(isLocal: boolean): number;
  export function openDatagram(): number;
  export function bind(socket: number, host: string, port: number): number;
  export function address(socket: number, ofPeer: boolean): Address | number;
  export function configure(
    socket: number,
    option: 'referenced' | 'noDelay' | 'keepAlive' | 'resetOnClose' | 'broadcast',
    value: number,
  ): number;
  export function close(socket: number, closed?: () => void): void;

  export function listen(socket: number, accepted: (peer: number) => void): number;
  export function connect(socket: number, host: string, port: number, done: (status: number) => void): number;
  /** The reader gets bytes or, last of all, an error such as EOF. */
  export function setReader(socket: number, reader: (bytes: Uint8Array | number) => void): void;
  export function setReading(socket: number, reading: boolean): number;
  /** Gives 0 if the kernel took everything, and 1 if `done` is yet to be called. */
  export function write(socket: number, bytes: Uint8Array, done: (status: number) => void): number;
  export function shutdown(socket: number, done: (status: number) => void): number;

  export function receive(socket: number, receiver: (datagram: [bytes: Uint8Array, sender: Address]) => void): number;
  /** Answers as `write` does. */
  export function send(
    socket: number,
    host: string,
    port: number,
    bytes: Uint8Array,
    done: (status: number) => void,
  ): number;

  /** Resolves a host name on the pool. */
  export function lookup(name: string, family: number, done: (addresses: string[] | number) => void): void;
  /** Runs the ticks and jobs that wait, in the middle of a callback. */
  export function drain(): void;
  /** Virtual clock only: calls `done` when a reply from another machine would come. */
  export function awaitStandIn(done: () => void): void;
  /** Lets the time pass that Node takes to handle an HTTP message or to start a fetch. */
  export function charge(work: 'message' | 'fetch' | 'fetchConnect'): void;
}
