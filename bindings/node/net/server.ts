// net.Server. Its listening, error and close events are ticks.

import * as native from 'native:sockets';
import { conform } from 'native:surface';
import { asyncDispose, defineHidden } from '../../common/properties.ts';
import { callable } from '../callable.ts';
import { EventEmitter, initializeEmitter } from '../emitter.ts';
import { type AddressInfo, addressOf, errors, socketError, toPort } from './addresses.ts';
import { lookup } from './lookup.ts';
import { readEndpoint, Socket, state } from './socket.ts';

export interface ServerOptions {
  allowHalfOpen?: boolean;
  pauseOnConnect?: boolean;
  noDelay?: boolean;
  highWaterMark?: number;
}

interface ListenOptions {
  port?: number | string | null;
  host?: string;
  path?: string;
  signal?: AbortSignal;
}

interface State {
  options: ServerOptions;
  handle?: number;
  path?: string;
  referenced: boolean;
  connections: number;
  /** Counts calls of listen and close, so that a lookup which one of them has overtaken does nothing. */
  generation: number;
}

function accept(server: Listener, handle: number): void {
  const own = server[state];
  if (own.connections >= (server.maxConnections ?? Number.POSITIVE_INFINITY)) {
    server.emit('drop');
    native.close(handle);
    return;
  }
  const { allowHalfOpen, pauseOnConnect, noDelay, highWaterMark } = own.options;
  const socket = new Socket({ handle, allowHalfOpen, pauseOnCreate: pauseOnConnect, noDelay, highWaterMark });
  socket.server = socket._server = server;
  own.connections++;
  socket[state].onDestroyed = () => {
    own.connections--;
    emitCloseIfDrained(server);
  };
  server.emit('connection', socket);
}

/** With no host, a server takes IPv6 and IPv4 alike where the machine has both. */
function startListening(server: Listener, host: string | undefined, port: number): void {
  const own = server[state];
  const handle = native.openStream(own.path !== undefined);
  const bound = native.bind(handle, host ?? '::', port);
  const status = bound || native.listen(handle, (peer) => accept(server, peer));
  if (status < 0) {
    native.close(handle);
    const error = socketError(status, 'listen', host ?? '::', port);
    if (host === undefined && error.code !== 'EADDRINUSE') startListening(server, '0.0.0.0', port);
    else process.nextTick(() => server.emit('error', error));
    return;
  }
  own.handle = handle;
  if (!own.referenced) server.unref();
  process.nextTick(() => server.listening && server.emit('listening'));
}

function emitCloseIfDrained(server: Listener): void {
  if (!server.listening && server[state].connections === 0) process.nextTick(() => server.emit('close'));
}

function setReferenced(server: Listener, referenced: boolean): void {
  const own = server[state];
  own.referenced = referenced;
  if (own.handle !== undefined) native.configure(own.handle, 'referenced', Number(referenced));
}

class Listener extends EventEmitter {
  declare [state]: State;
  declare maxConnections?: number;

  get listening(): boolean {
    return this[state].handle !== undefined;
  }

  listen(...args: unknown[]): this {
    if (this.listening) {
      throw errors().codedError(
        Error,
        'ERR_SERVER_ALREADY_LISTEN',
        'Listen method has been called more than once without closing.',
      );
    }
    const [options, callback] = readEndpoint<ListenOptions>(args);
    if (callback) this.once('listening', callback);
    options.signal?.addEventListener('abort', () => this.close(), { once: true });
    const own = this[state];
    const generation = ++own.generation;
    const port = toPort(options.port ?? 0, 'options.port');
    own.path = options.port === undefined ? options.path : undefined;
    if (own.path !== undefined || !options.host) {
      startListening(this, own.path, port);
      return this;
    }
    lookup(options.host, (error, address) => {
      if (generation !== own.generation) return;
      if (error) this.emit('error', error);
      else startListening(this, address as string, port);
    });
    return this;
  }

  close(callback?: (error?: Error) => void): this {
    const own = this[state];
    const notRunning = () => callback?.(errors().codedError(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.once('close', this.listening ? callback : notRunning);
    if (own.handle !== undefined) native.close(own.handle);
    own.handle = undefined;
    own.generation++;
    emitCloseIfDrained(this);
    return this;
  }

  /** Packages tell by it whether the server listens. */
  get _handle(): object | null {
    return this.listening ? {} : null;
  }

  get _connections(): number {
    return this[state].connections;
  }

  address(): AddressInfo | string | null {
    return addressOf(this[state].handle, false) ?? this[state].path ?? null;
  }

  getConnections(callback: (error: null, count: number) => void): this {
    process.nextTick(callback, null, this[state].connections);
    return this;
  }

  ref(): this {
    setReferenced(this, true);
    return this;
  }

  unref(): this {
    setReferenced(this, false);
    return this;
  }

  async [asyncDispose](): Promise<void> {
    if (this.listening) await new Promise((resolve) => this.close(resolve));
  }
}

export type Server = Listener;
export const Server = callable(Listener, 'Server', (server, ...args: unknown[]) => {
  initializeEmitter(server);
  const options = typeof args[0] === 'object' ? { ...args[0] } : {};
  defineHidden(server, state, { options, referenced: true, connections: 0, generation: 0 });
  const listener = args.find((argument) => typeof argument === 'function');
  if (listener) server.on('connection', listener as () => void);
}) as new (
  ...args: unknown[]
) => Server;

conform(Server, 'node:net.Server');
