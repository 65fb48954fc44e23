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
export type Message = ReturnType<typeof cloneWithTransfer>;

const internal = Symbol('internal');

export let openChannel: () => [MessagePort, MessagePort];
export let takeMessage: (port: MessagePort) => Message | undefined;
/** For a port that leaves this thread: its end of a channel between threads, and the messages that it had waiting. */
export let exportPort: (port: MessagePort, carried: number[]) => [end: number, waiting: string[]];
export let importPort: (end: number, waiting: string[]) => MessagePort;

const threads = () => require('native:threads') as typeof import('native:threads');
const wire = () => require('../workers/wire.ts') as typeof import('../workers/wire.ts');

/** What comes from another thread is unpacked only when it is delivered. */
const unpacked = (message: Message | string): Message =>
  typeof message === 'string' ? wire().unpack(message) : message;

export class MessagePort extends EventTarget {
  /** Gone once the port has begun to close. */
  #handle?: number;
  #peer?: MessagePort;
  /** In place of the peer, if that is in another thread. */
  #end?: number;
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
    this.#handle = native.open((message?: Message | string) => this.#receive(message));
  }

  static {
    openChannel = () => {
      const [first, second] = [new MessagePort(internal), new MessagePort(internal)];
      first.#peer = second;
      second.#peer = first;
      return [first, second];
    };
    takeMessage = (port) => {
      const taken = port.#take();
      return taken === undefined ? undefined : unpacked(taken);
    };
    exportPort = (port, carried) => {
      const waiting = port.#takeAll().map((each) => (typeof each === 'string' ? each : wire().pack(each, carried)));
      const end = port.#end ?? threads().openChannel();
      if (port.#end === undefined && port.#peer && port.#peer.#handle !== undefined) port.#peer.#bind(end ^ 1);
      else if (port.#end === undefined) threads().send(end ^ 1, undefined, 'port.close', []);
      threads().bind(end, 0);
      carried.push(end);
      port.#leave();
      return [end, waiting];
    };
    importPort = (end, waiting) => {
      const port = new MessagePort(internal);
      for (const message of waiting) port.#enqueue(message);
      port.#bind(end);
      return port;
    };
  }

  postMessage(value: unknown, options?: Iterable<object> | { transfer?: Iterable<object> }): void {
    const message = cloneWithTransfer(value, options && Symbol.iterator in options ? options : options?.transfer);
    if (this.#handle === undefined) return;
    if (this.#peer) this.#peer.#enqueue(message);
    if (this.#end === undefined) return;
    const carried: number[] = [];
    threads().send(this.#end, wire().pack(message, carried), 'postMessage', carried);
  }

  start(): void {
    if (this.#handle !== undefined) native.setStarted(this.#handle, true);
  }

  close(callback?: Listener): void {
    if (typeof callback === 'function') this.once('close', callback);
    if (this.#handle === undefined) return;
    native.close(this.#handle, () => {
      if (this.#peer) this.#peer.#enqueue(undefined);
      if (this.#end !== undefined) threads().send(this.#end, undefined, 'port.close', []);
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
    for (const message of this.#takeAll()) heir.#enqueue(message);
    heir.#peer = this.#peer;
    if (this.#peer) this.#peer.#peer = heir;
    if (this.#end !== undefined) heir.#bind(this.#end);
    this.#leave();
    return heir;
  }

  #bind(end: number): void {
    this.#peer = undefined;
    this.#end = end;
    threads().bind(end, this.#handle as number);
  }

  /** Closes the port, but not its channel. */
  #leave(): void {
    this.#peer = undefined;
    this.#end = undefined;
    this.close();
  }

  #enqueue(message: Message | string | undefined): void {
    if (this.#handle !== undefined) native.post(this.#handle, message);
  }

  #take(): Message | string | undefined {
    return this.#handle === undefined ? undefined : (native.take(this.#handle) as Message | string | undefined);
  }

  #takeAll(): (Message | string)[] {
    const all = [];
    for (let message = this.#take(); message !== undefined; message = this.#take()) all.push(message);
    return all;
  }

  #receive(arrived?: Message | string): void {
    if (arrived === undefined) return this.close();
    const message = unpacked(arrived);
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
