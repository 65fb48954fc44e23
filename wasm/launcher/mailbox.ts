import { MessageChannel, type MessagePort, receiveMessageOnPort, type Transferable } from 'node:worker_threads';

/** One end of a line between two threads. It can be passed to another thread, along with its `port`. */
export interface Line {
  port: MessagePort;
  /** Each counts the messages that have been sent to one end, so that a thread with no event loop can wait for them. */
  ownBell: Int32Array;
  otherBell: Int32Array;
}

export const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/** Several lines may ring the same bell at their first end. */
export function newLine(firstBell = sharedCounter()): [Line, Line] {
  const { port1, port2 } = new MessageChannel();
  const secondBell = sharedCounter();
  return [
    { port: port1, ownBell: firstBell, otherBell: secondBell },
    { port: port2, ownBell: secondBell, otherBell: firstBell },
  ];
}

export function post({ port, otherBell }: Line, message: unknown, transfers: Transferable[] = []): void {
  port.postMessage(message, transfers);
  Atomics.add(otherBell, 0, 1);
  Atomics.notify(otherBell, 0);
}

export const poll = <Message>({ port }: Line): Message | undefined => receiveMessageOnPort(port)?.message;

/** Blocks until `look` gives something, or until the bell has been silent for `milliseconds`. */
export function waitFor<Found>(
  bell: Int32Array,
  look: () => Found | undefined,
  milliseconds?: number,
): Found | undefined {
  while (true) {
    const rings = Atomics.load(bell, 0);
    const found = look();
    if (found !== undefined || Atomics.wait(bell, 0, rings, milliseconds) === 'timed-out') return found;
  }
}

export const receive = <Message>(line: Line) => waitFor(line.ownBell, () => poll<Message>(line)) as Message;
