// MessageChannel. A port is an EventTarget that also has an emitter's methods, whose listeners get the data alone.
import { noteRule } from 'native:host';
import * as native from 'native:ports';
import { Event, MessageEvent } from '../../common/event.ts';
import {
  type Callback,
  defineEventHandler,
  EventTarget,
  fire,
  listenersChanged,
  listenersOf,
} from '../../common/event_target.ts';
import { tagClasses } from '../../common/properties.ts';
import { cloneWithTransfer, transferSelf } from '../../common/structured_clone.ts';

type Listener = (value: unknown) => unknown;
type Message = ReturnType<typeof cloneWithTransfer>;

const internal = Symbol('internal');

export let openChannel: () => [MessagePort, MessagePort];
export let receiveMessageOnPort: (port: MessagePort) => { message: unknown } | undefined;

export class MessagePort extends EventTarget {
  /** Gone once the port has begun to close. */
  #handle?: number;
  #peer?: MessagePort;
  #referenced = false;
  #listening = false;
  readonly #wrappers = new WeakMap<Listener, Callback>();

  constructor(key?: symbol) {
    super();
    if (key !== internal)
      throw require('../../common/coded_errors.ts').codedError(
        TypeError,
        'ERR_CONSTRUCT_CALL_INVALID',
        'Illegal constructor',
      );
    this.#handle = native.open((message?: Message) => this.#receive(message));
  }

  static {
    openChannel = () => {
      const [first, second] = [new MessagePort(internal), new MessagePort(internal)];
      first.#peer = second;
      second.#peer = first;
      return [first, second];
    };
    receiveMessageOnPort = (port) => {
      const taken = port.#take();
      return taken && { message: taken.value };
    };
  }

  postMessage(value: unknown, options?: Iterable<object> | { transfer?: Iterable<object> }): void {
    const message = cloneWithTransfer(value, options && Symbol.iterator in options ? options : options?.transfer);
    if (this.#handle !== undefined && this.#peer) this.#peer.#enqueue(message);
  }

  start(): void {
    if (this.#handle !== undefined) native.setStarted(this.#handle, true);
  }

  close(callback?: Listener): void {
    if (typeof callback === 'function') this.once('close', callback);
    if (this.#handle === undefined) return;
    native.close(this.#handle, () => {
      if (this.#peer) this.#peer.#enqueue(undefined);
      this.#referenced = false;
      fire(this, new Event('close'));
    });
    this.#handle = undefined;
  }

  ref(): void {
    this.#setReferenced(true);
  }

  unref(): void {
    this.#setReferenced(false);
  }

  hasRef(): boolean {
    return this.#referenced;
  }

  on(type: string, listener: Listener): this {
    this.addEventListener(type, this.#wrap(listener));
    return this;
  }

  once(type: string, listener: Listener): this {
    this.addEventListener(type, this.#wrap(listener), { once: true });
    return this;
  }

  off(type: string, listener: Listener): this {
    this.removeEventListener(type, this.#wrap(listener));
    return this;
  }

  addListener(type: string, listener: Listener): this {
    return this.on(type, listener);
  }

  removeListener(type: string, listener: Listener): this {
    return this.off(type, listener);
  }

  removeAllListeners(type?: string): this {
    for (const name of type ? [type] : ['message', 'messageerror', 'close']) {
      for (const listener of listenersOf(this, name)) this.removeEventListener(name, listener);
    }
    return this;
  }

  listenerCount(type: string): number {
    return listenersOf(this, type).length;
  }

  emit(type: string, data?: unknown): boolean {
    const heard = this.listenerCount(type) > 0;
    fire(this, new MessageEvent(type, { data }));
    return heard;
  }

  /** A port delivers messages, and keeps the loop alive, while something listens for them. */
  override [listenersChanged](type: string, count: number): void {
    if (type !== 'message' || this.#listening === count > 0) return;
    this.#listening = count > 0;
    this.#setReferenced(this.#listening);
    if (this.#handle !== undefined) native.setStarted(this.#handle, this.#listening);
  }

  [transferSelf](): MessagePort {
    const heir = new MessagePort(internal);
    for (let message = this.#take(); message; message = this.#take()) heir.#enqueue(message);
    heir.#peer = this.#peer;
    if (this.#peer) this.#peer.#peer = heir;
    this.#peer = undefined;
    this.close();
    return heir;
  }

  #enqueue(message: Message | undefined): void {
    if (this.#handle !== undefined) native.post(this.#handle, message);
  }

  #take(): Message | undefined {
    return this.#handle === undefined ? undefined : (native.take(this.#handle) as Message | undefined);
  }

  #receive(message?: Message): void {
    if (!message) return this.close();
    if (!this.#listening) noteRule('message.unheard', 'a message finds no listener');
    const ports = message.transferred.filter((item) => item instanceof MessagePort);
    fire(this, new MessageEvent('message', { data: message.value, ports }));
  }

  #setReferenced(referenced: boolean): void {
    if (this.#handle === undefined) return;
    this.#referenced = referenced;
    native.setReferenced(this.#handle, referenced);
  }

  #wrap(listener: Listener): Callback {
    const wrapper = this.#wrappers.get(listener) ?? ((event: MessageEvent) => listener.call(this, event.data));
    this.#wrappers.set(listener, wrapper);
    return wrapper;
  }
}

defineEventHandler(MessagePort.prototype, 'message');
defineEventHandler(MessagePort.prototype, 'messageerror');

export class MessageChannel {
  readonly port1: MessagePort;
  readonly port2: MessagePort;

  constructor() {
    [this.port1, this.port2] = openChannel();
  }
}

tagClasses(MessagePort);
