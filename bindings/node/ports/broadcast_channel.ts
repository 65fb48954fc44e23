// BroadcastChannel: a port of its own for each channel, to which every other channel of that name posts.
import * as native from 'native:ports';
import { DOMException } from '../../common/dom_exception.ts';
import { MessageEvent } from '../../common/event.ts';
import { defineEventHandler, EventTarget, fire } from '../../common/event_target.ts';
import { structuredClone } from '../../common/structured_clone.ts';
import { unsupported } from '../../common/unsupported.ts';
import { thread } from '../workers/thread.ts';

const openChannels = new Set<BroadcastChannel>();

export class BroadcastChannel extends EventTarget {
  readonly name: string;
  readonly #port: number;

  constructor(name: string) {
    super();
    if (thread.id > 0) throw unsupported('BroadcastChannel', { where: ' in a worker' });
    this.name = `${name}`;
    this.#port = native.open((message: { data: unknown }) => {
      if (openChannels.has(this)) fire(this, new MessageEvent('message', message));
    });
    native.setStarted(this.#port, true);
    openChannels.add(this);
    this.ref();
  }

  postMessage(value: unknown): void {
    if (!openChannels.has(this)) throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    const data = structuredClone(value);
    for (const other of openChannels) {
      if (other !== this && other.name === this.name) native.post(other.#port, { data: structuredClone(data) });
    }
  }

  close(): void {
    if (openChannels.delete(this)) native.close(this.#port, () => {});
  }

  ref(): this {
    if (openChannels.has(this)) native.setReferenced(this.#port, true);
    return this;
  }

  unref(): this {
    if (openChannels.has(this)) native.setReferenced(this.#port, false);
    return this;
  }
}

defineEventHandler(BroadcastChannel.prototype, 'message');
defineEventHandler(BroadcastChannel.prototype, 'messageerror');
