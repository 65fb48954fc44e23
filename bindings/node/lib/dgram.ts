// UDP sockets.
import * as native from 'native:sockets';
import { joinBytes, toBuffer, toBytes } from '../bytes.ts';
import { EventEmitter } from '../emitter.ts';
import { type AddressInfo, addressOf, describeAddress, errors, socketError, toPort } from '../net/addresses.ts';
import { lookup } from '../net/lookup.ts';

type Options = string | { type: string; signal?: AbortSignal };
type Sent = (error: Error | null, size?: number) => void;
type Callback = (...args: never[]) => void;

const coded = (code: string, message: string): Error => errors().codedError(Error, `ERR_SOCKET_${code}`, message);

function takeCallback<Type extends Callback>(args: unknown[]): Type | undefined {
  return typeof args.at(-1) === 'function' ? (args.pop() as Type) : undefined;
}

function toDatagram(message: unknown): Uint8Array {
  const parts = Array.isArray(message) ? message : [message];
  if (parts.every((part) => typeof part === 'string' || ArrayBuffer.isView(part))) {
    return joinBytes(parts.map((part) => toBytes(part)));
  }
  throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView', 'string'], message);
}

class Socket extends EventEmitter {
  readonly type: string;
  #handle?: number;
  #binding: 'unbound' | 'started' | 'done' = 'unbound';
  /** What was asked for before the socket was bound. */
  #waiting: (() => void)[] = [];
  #peer?: native.Address;

  constructor(options: Options, listener?: Callback) {
    super();
    const { type, signal } = typeof options === 'object' ? options : { type: options, signal: undefined };
    if (type !== 'udp4' && type !== 'udp6') {
      throw errors().codedError(
        TypeError,
        'ERR_SOCKET_BAD_TYPE',
        'Bad socket type specified. Valid types are: udp4, udp6',
      );
    }
    this.type = type;
    this.#handle = native.openDatagram();
    if (listener) this.on('message', listener as () => void);
    signal?.addEventListener('abort', () => this.#handle !== undefined && this.close(), { once: true });
  }

  bind(...args: unknown[]): this {
    const handle = this.#open();
    if (this.#binding !== 'unbound') throw coded('ALREADY_BOUND', 'Socket is already bound');
    this.#binding = 'started';
    const callback = takeCallback<() => void>(args);
    if (callback) this.once('listening', callback);
    const given = typeof args[0] === 'object' && args[0] ? args[0] : { port: args[0], address: args[1] };
    const { port, address } = given as { port?: number; address?: string };
    this.#lookUp(address || (this.type === 'udp4' ? '0.0.0.0' : '::'), (error, host) => {
      const status = error ? 0 : native.bind(handle, host, Number(port ?? 0));
      if (error || status < 0) {
        this.#binding = 'unbound';
        this.#waiting = [];
        this.emit('error', error ?? socketError(status, 'bind', host, port));
        return;
      }
      native.receive(handle, (datagram) => this.#receive(...datagram));
      this.#binding = 'done';
      this.emit('listening');
      for (const action of this.#waiting.splice(0)) action();
    });
    return this;
  }

  connect(port: unknown, ...args: unknown[]): void {
    const peerPort = toPort(port, 'Port', 1);
    if (this.#peer) throw coded('DGRAM_IS_CONNECTED', 'Already connected');
    const callback = takeCallback<() => void>(args);
    if (callback) this.once('connect', callback);
    this.#reach(args[0] as string, (error, host) => {
      if (!error) this.#peer = [host, peerPort];
      process.nextTick(() => (error ? this.emit('error', error) : this.emit('connect')));
    });
  }

  disconnect(): void {
    this.remoteAddress();
    this.#peer = undefined;
  }

  send(message: unknown, ...args: unknown[]): void {
    const callback = takeCallback<Sent>(args);
    let bytes = toDatagram(message);
    if (typeof args[1] === 'number') {
      const [offset, length] = args.splice(0, 2) as number[];
      bytes = bytes.subarray(offset, offset + length);
    }
    if (this.#peer) return this.#send(bytes, this.#peer, callback);
    const port = toPort(args[0], 'Port', 1);
    this.#reach(args[1] as string, (error, host) => {
      if (!error) this.#send(bytes, [host, port], callback);
      else process.nextTick(() => (callback ? callback(error) : this.emit('error', error)));
    });
  }

  close(callback?: () => void): this {
    if (typeof callback === 'function') this.on('close', callback);
    if (this.#waiting.length > 0) {
      this.#waiting.push(() => this.close());
      return this;
    }
    native.close(this.#open());
    this.#handle = undefined;
    process.nextTick(() => this.emit('close'));
    return this;
  }

  address(): AddressInfo {
    const found = addressOf(this.#open(), false);
    if (!found) throw socketError(-9, 'getsockname');
    return found;
  }

  remoteAddress(): AddressInfo {
    if (!this.#peer) throw coded('DGRAM_NOT_CONNECTED', 'Not connected');
    return describeAddress(this.#peer);
  }

  setBroadcast(enabled: boolean): void {
    const status = native.configure(this.#open(), 'broadcast', Number(enabled));
    if (status < 0) throw socketError(status, 'setBroadcast');
  }

  ref(): this {
    if (this.#handle !== undefined) native.configure(this.#handle, 'referenced', 1);
    return this;
  }

  unref(): this {
    if (this.#handle !== undefined) native.configure(this.#handle, 'referenced', 0);
    return this;
  }

  #open(): number {
    if (this.#handle === undefined) throw coded('DGRAM_NOT_RUNNING', 'Not running');
    return this.#handle;
  }

  #lookUp(name: string, next: (error: Error | null, host: string) => void): void {
    lookup(name, this.type === 'udp4' ? 4 : 6, (error, host) => {
      if (this.#handle !== undefined) next(error, host as string);
    });
  }

  /** Binds the socket if need be, and then resolves `name`. */
  #reach(name: string | undefined, next: (error: Error | null, host: string) => void): void {
    this.#open();
    const resolve = () => this.#lookUp(name || (this.type === 'udp4' ? '127.0.0.1' : '::1'), next);
    if (this.#binding === 'unbound') this.bind();
    if (this.#binding === 'done') resolve();
    else this.#waiting.push(resolve);
  }

  #send(bytes: Uint8Array, to: native.Address, callback?: Sent): void {
    const finish = (status: number) =>
      status < 0 ? callback?.(socketError(status, 'send', ...to)) : callback?.(null, bytes.length);
    const status = native.send(this.#open(), ...to, bytes, finish);
    if (status <= 0 && callback) process.nextTick(finish, status);
  }

  #receive(bytes: Uint8Array, sender: native.Address): void {
    if (this.#peer && this.#peer[1] !== sender[1]) return;
    this.emit('message', toBuffer(bytes), { ...describeAddress(sender), size: bytes.length });
  }
}

// Not an arrow function, since scripts call it with `new`.
function createSocket(options: Options, listener?: Callback): Socket {
  return new Socket(options, listener);
}

export default { Socket, createSocket };
