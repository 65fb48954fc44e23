// Channel messaging and broadcasts: https://html.spec.whatwg.org/#channel-messaging. The queues are the loop's.
import { closePort, holdPort, listenToPort, openBroadcast, openChannel, postToPort } from 'native:web';
import { MessageEvent } from '../common/event.ts';
import { defineEventHandler, EventTarget } from '../common/event_target.ts';
import { tagClasses } from '../common/properties.ts';
import { fireMessage } from './callbacks.ts';
import { pack, type Transfer, unpack } from './wire.ts';

// The key of structured_clone.ts, which a channel that carries only primitives never loads.
const transferSelf = Symbol.for('phaseloop.transfer');
const closed = -1;

export function deliver(target: EventTarget, message: string): void {
  fireMessage(target, new MessageEvent('message', unpack(message)));
}

export let portNumber: (port: MessagePort) => number;
export let portWithNumber: (number: number) => MessagePort;
let constructing = false;

export class MessagePort extends EventTarget {
  #number = closed;

  constructor() {
    if (!constructing) throw new TypeError('Illegal constructor');
    constructing = false;
    super();
  }

  static {
    portNumber = (port) => port.#number;
    portWithNumber = (number) => {
      constructing = true;
      const port = new MessagePort();
      port.#number = number;
      return port;
    };
  }

  postMessage(message: unknown, transfer?: Transfer): void {
    postToPort(this.#number, pack(message, transfer));
  }

  start(): void {
    listenToPort(this.#number, (message) => deliver(this, message));
  }

  close(): void {
    closePort(this.#number);
  }

  [transferSelf](): MessagePort {
    const successor = portWithNumber(this.#number);
    holdPort(this.#number);
    this.#number = closed;
    return successor;
  }
}

export class MessageChannel {
  readonly port1: MessagePort;
  readonly port2: MessagePort;

  constructor() {
    [this.port1, this.port2] = openChannel().map(portWithNumber);
  }
}

export class BroadcastChannel extends EventTarget {
  readonly name: string;
  #number: number;

  constructor(name: string) {
    super();
    this.name = `${name}`;
    this.#number = openBroadcast(this.name);
    listenToPort(this.#number, (message) => deliver(this, message));
  }

  postMessage(message: unknown): void {
    if (this.#number === closed) throw new DOMException('Channel is closed', 'InvalidStateError');
    postToPort(this.#number, pack(message));
  }

  close(): void {
    closePort(this.#number);
    this.#number = closed;
  }
}

defineEventHandler(MessagePort.prototype, 'message', (port) => (port as MessagePort).start());
defineEventHandler(BroadcastChannel.prototype, 'message');
for (const { prototype } of [MessagePort, BroadcastChannel]) defineEventHandler(prototype, 'messageerror');
tagClasses(MessagePort, MessageChannel, BroadcastChannel);
