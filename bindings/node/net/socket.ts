// net.Socket: a Duplex on a stream socket.

import { rules } from 'native:host';
import * as native from 'native:sockets';
import { conform } from 'native:surface';
import { clearTimeout, setTimeout } from 'native:timers';
import { Duplex, type DuplexOptions } from 'node:stream';
import { defineHidden } from '../../common/properties.ts';
import { joinBytes, toBuffer, toBytes } from '../bytes.ts';
import { callable } from '../callable.ts';
import { type AddressInfo, addressOf, errors, isIP, noteIfOtherMachine, socketError, toPort } from './addresses.ts';
import type { Found, lookup } from './lookup.ts';

type Done = (error?: Error | null) => void;

export interface ConnectOptions {
  port?: number | string;
  host?: string;
  path?: string;
  family?: number;
  localAddress?: string;
  localPort?: number;
  lookup?: typeof lookup;
  timeout?: number;
}

export interface SocketOptions extends DuplexOptions {
  /** An open socket to wrap. */
  handle?: number;
  fd?: number;
  readable?: boolean;
  pauseOnCreate?: boolean;
  noDelay?: boolean;
}

const endOfFile = -4095;
const canceled = -125;

export const state = Symbol('state');

interface State {
  handle?: number;
  reading: boolean;
  /** The options that the script has set, kept for a handle that is yet to be opened. */
  settings: Map<Parameters<typeof native.configure>[1], number>;
  timer?: NodeJS.Timeout;
  peer?: AddressInfo;
  bytesSent: number;
  /** Tells the server that accepted this socket that it has gone. */
  onDestroyed?: () => void;
}

/** The arguments of connect and listen, in any of their forms. */
export function readEndpoint<Options>(args: unknown[]): [options: Options, callback?: () => void] {
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? (args.at(-1) as () => void) : undefined;
  if (typeof first === 'object' && first !== null) return [first as Options, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first } as Options, callback];
  const port = first === callback ? undefined : first;
  return [{ port, host: typeof second === 'string' ? second : undefined } as Options, callback];
}

const coded = (code: string, message: string): Error => errors().codedError(Error, code, message);

function attach(socket: Connection, handle: number): void {
  Object.assign(socket[state], { handle, reading: false, peer: undefined });
  native.setReader(handle, (bytes) => onRead(socket, bytes));
  for (const [option, value] of socket[state].settings) native.configure(handle, option, value);
}

function configure(socket: Connection, option: Parameters<typeof native.configure>[1], value: number): void {
  const { handle, settings } = socket[state];
  settings.set(option, value);
  if (handle !== undefined) native.configure(handle, option, value);
}

function setReading(socket: Connection, reading: boolean): void {
  const { handle } = socket[state];
  if (handle === undefined || socket[state].reading === reading) return;
  socket[state].reading = reading;
  native.setReading(handle, reading);
}

function noteActivity(socket: Connection): void {
  socket[state].timer?.refresh();
}

function onRead(socket: Connection, bytes: Uint8Array | number): void {
  noteActivity(socket);
  if (typeof bytes !== 'number') {
    socket.bytesRead += bytes.length;
    if (!socket.push(toBuffer(bytes))) setReading(socket, false);
  } else if (bytes === endOfFile) {
    socket.push(null);
    socket.read(0);
  } else {
    socket.destroy(socketError(bytes, 'read'));
  }
}

function onConnected(socket: Connection): void {
  socket.connecting = false;
  noteActivity(socket);
  socket.emit('connect');
  socket.emit('ready');
  if (!socket.isPaused()) socket.read(0);
}

/** Tries each host in turn, and fails with the last one's error. */
function connectTo(socket: Connection, [host, ...others]: string[], port: number, options: ConnectOptions): void {
  const { handle } = socket[state];
  if (handle === undefined || !socket.connecting) return;
  const finish = (status: number) => {
    if (socket[state].handle !== handle) return;
    if (status === 0) return onConnected(socket);
    if (others.length === 0) return void socket.destroy(socketError(status, 'connect', host, port));
    native.close(handle);
    attach(socket, native.openStream(false));
    connectTo(socket, others, port, options);
  };
  const { localAddress, localPort } = options;
  const anyHost = isIP(host) === 6 ? '::' : '0.0.0.0';
  let status = localAddress || localPort ? native.bind(handle, localAddress ?? anyHost, localPort ?? 0) : 0;
  status ||= native.connect(handle, host, port, finish);
  if (status < 0) finish(status);
}

function lookUpAndConnect(socket: Connection, options: ConnectOptions): void {
  const port = toPort(options.port ?? 0, 'Port');
  const host = options.host || 'localhost';
  if (isIP(host)) {
    if (host !== '127.0.0.1') noteIfOtherMachine(host);
    return process.nextTick(connectTo, socket, [host], port, options);
  }

  const find = options.lookup ?? (require('node:dns').lookup as typeof lookup);
  find(host, { family: options.family, all: true }, (error, found, family) => {
    const addresses = Array.isArray(found) ? found : [{ address: found, family } as Found];
    if (!socket.connecting) return;
    socket.emit('lookup', error, addresses[0].address, addresses[0].family, host);
    if (error) process.nextTick(() => socket.destroy(error));
    else
      connectTo(
        socket,
        addresses.map(({ address }) => address),
        port,
        options,
      );
  });
}

function send(socket: Connection, bytes: Uint8Array, done: Done): void {
  if (socket.connecting) {
    const abandon = () =>
      done(coded('ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
    if (!rules.legacyStreams) socket.once('close', abandon);
    socket.once('connect', () => send(socket.off('close', abandon), bytes, done));
    return;
  }
  const { handle } = socket[state];
  if (handle === undefined) return done(coded('ERR_SOCKET_CLOSED', 'Socket is closed'));
  const finish = (status: number) => {
    noteActivity(socket);
    if (status === 0 || status === canceled) done();
    else if (rules.legacyStreams) Reflect.apply(socket.destroy, socket, [socketError(status, 'write'), done]);
    else done(socketError(status, 'write'));
  };
  socket[state].bytesSent += bytes.length;
  const status = native.write(handle, bytes, finish);
  if (status <= 0) finish(status);
}

function writeAfterEnd(this: Connection, ...args: unknown[]): boolean {
  if (!rules.legacyStreams && !this.writableEnded) return Reflect.apply(Duplex.prototype.write, this, args);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const callback = args.findLast((argument) => typeof argument === 'function');
  if (callback) process.nextTick(callback, error);
  this.destroy(error);
  return false;
}

function onPeerEnded(this: Connection): void {
  if (!this.allowHalfOpen) this.write = writeAfterEnd;
  if (!rules.legacyStreams) return;
  // Before Node 12 a stream neither ended nor destroyed itself.
  if (!this.allowHalfOpen) this.end();
  if (!this.writable && !this.writableLength) this.destroy();
}

class Connection extends Duplex {
  declare [state]: State;
  declare connecting: boolean;
  declare bytesRead: number;
  declare timeout?: number;
  declare server?: object;
  declare _server?: object;

  connect(...args: unknown[]): this {
    const [options, callback] = readEndpoint<ConnectOptions>(args);
    if (options.port === undefined && !options.path) throw errors().missingArgs('options" or "port" or "path');
    if (callback) this.once('connect', callback);
    if (this.destroyed) (this as unknown as { _undestroy(): void })._undestroy();
    Reflect.deleteProperty(this, 'write');
    if (this[state].handle === undefined) attach(this, native.openStream(Boolean(options.path)));
    this.connecting = true;
    noteActivity(this);
    if (options.path) connectTo(this, [options.path], 0, options);
    else lookUpAndConnect(this, options);
    return this;
  }

  override _read(size: number): void {
    if (this.connecting || this[state].handle === undefined) this.once('connect', () => this._read(size));
    else setReading(this, true);
  }

  override _write(chunk: string | Uint8Array, encoding: string, done: Done): void {
    send(this, toBytes(chunk, encoding), done);
  }

  override _writev(writes: { chunk: string | Uint8Array; encoding: string }[], done: Done): void {
    send(this, joinBytes(writes.map(({ chunk, encoding }) => toBytes(chunk, encoding))), done);
  }

  override _final(done: Done): void {
    const waits = rules.legacyStreams ? this.pending : this.connecting;
    if (waits) return void this.once('connect', () => this._final(done));
    const finish = () => {
      done();
      if (rules.legacyStreams && !this.readable) this.destroy();
    };
    const { handle } = this[state];
    if (handle === undefined || native.shutdown(handle, finish) < 0) finish();
  }

  override _destroy(error: Error | null, done: Done): void {
    const { handle, timer, onDestroyed } = this[state];
    this[state].handle = undefined;
    this.connecting = false;
    if (rules.legacyStreams) Object.assign(this, { readable: false, writable: false });
    clearTimeout(timer);
    this[state].timer = undefined;
    if (handle !== undefined) native.close(handle, () => this.emit('close', Boolean(error)));
    done(error);
    if (handle === undefined && !rules.legacyStreams) process.nextTick(() => this.emit('close'));
    onDestroyed?.();
  }

  destroySoon(): void {
    if (this.writable) this.end();
    if ((this as unknown as { _writableState: { finished: boolean } })._writableState.finished) this.destroy();
    else this.once('finish', this.destroy);
  }

  resetAndDestroy(): this {
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    const { handle } = this[state];
    if (handle === undefined) return this.destroy(coded('ERR_SOCKET_CLOSED', 'Socket is closed'));
    native.configure(handle, 'resetOnClose', 1);
    return this.destroy();
  }

  setTimeout(duration: number, callback?: () => void): this {
    if (this.destroyed) return this;
    if (!(duration >= 0) || typeof duration !== 'number')
      require('../../common/coded_errors.ts').validateNumber(duration, 'msecs', 0);
    this.timeout = duration;
    clearTimeout(this[state].timer);
    this[state].timer = duration > 0 ? setTimeout(() => this.emit('timeout'), duration).unref() : undefined;
    if (callback && duration > 0) this.once('timeout', callback);
    if (callback && duration === 0) this.off('timeout', callback);
    return this;
  }

  setNoDelay(enabled = true): this {
    configure(this, 'noDelay', Number(Boolean(enabled)));
    return this;
  }

  setKeepAlive(enabled = false, delay = 0): this {
    configure(this, 'keepAlive', enabled ? Math.trunc(delay / 1000) || 7200 : 0);
    return this;
  }

  ref(): this {
    configure(this, 'referenced', 1);
    return this;
  }

  unref(): this {
    configure(this, 'referenced', 0);
    return this;
  }

  address(): Partial<AddressInfo> {
    return addressOf(this[state].handle, false) ?? {};
  }

  /** Packages tell by it whether the socket is open. */
  get _handle(): object | null {
    return this[state].handle === undefined ? null : {};
  }
  get pending(): boolean {
    return this[state].handle === undefined || this.connecting;
  }
  get readyState(): string {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }
  get bufferSize(): number {
    return this.writableLength;
  }
  get bytesWritten(): number {
    return this[state].bytesSent + (this.connecting ? this.writableLength : 0);
  }
  get localAddress(): string | undefined {
    return this.address().address;
  }
  get localPort(): number | undefined {
    return this.address().port;
  }
  get localFamily(): string | undefined {
    return this.address().family;
  }
  get remoteAddress(): string | undefined {
    return peerOf(this)?.address;
  }
  get remotePort(): number | undefined {
    return peerOf(this)?.port;
  }
  get remoteFamily(): string | undefined {
    return peerOf(this)?.family;
  }
}

function peerOf(socket: Connection): AddressInfo | undefined {
  if (!socket.connecting) socket[state].peer ??= addressOf(socket[state].handle, true);
  return socket[state].peer;
}

export type Socket = Connection;
export const Socket = callable(Connection, 'Socket', (socket, given) => {
  const options: SocketOptions = given ?? {};
  if (options.fd !== undefined) throw errors().unsupported('new net.Socket({ fd })');
  const allowHalfOpen = Boolean(options.allowHalfOpen);
  defineHidden(socket, state, { reading: false, settings: new Map(), bytesSent: 0 });
  socket.connecting = false;
  socket.bytesRead = 0;
  const fixed = { allowHalfOpen: true, emitClose: false, autoDestroy: !rules.legacyStreams, decodeStrings: false };
  Reflect.apply(Duplex, socket, [{ ...options, ...fixed }]);
  socket.allowHalfOpen = allowHalfOpen;
  socket.on('end', onPeerEnded);
  if (options.noDelay) socket.setNoDelay();
  if (options.handle === undefined) return;
  attach(socket, options.handle);
  if (options.pauseOnCreate) socket.pause();
  else if (options.readable !== false) socket.read(0);
}) as new (
  options?: SocketOptions,
) => Socket;

export function connect(...args: unknown[]): Socket {
  const [options, callback] = readEndpoint<ConnectOptions & SocketOptions>(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

conform(Socket, 'node:net.Socket');
