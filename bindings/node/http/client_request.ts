// http.ClientRequest: its options, and how it gets a socket.

import { rules } from 'native:host';
import { conform } from 'native:surface';
import { finished } from 'node:stream';
import { callable } from '../callable.ts';
import { errors, isIPv6 } from '../net/addresses.ts';
import { connect, type Socket } from '../net/socket.ts';
import { Agent, type AgentOptions } from './agent.ts';
import { Exchange } from './exchange.ts';
import { toPairs, validateHeaderName } from './fields.ts';
import { connectionReset, type IncomingMessage } from './incoming.ts';
import { emitClose, OutgoingMessage, storeHead, whenSocket } from './outgoing.ts';

export interface RequestOptions extends AgentOptions {
  protocol?: string;
  hostname?: string;
  defaultPort?: number;
  path?: string;
  method?: string;
  headers?: unknown;
  auth?: string;
  setHost?: boolean;
  maxHeaderSize?: number;
  agent?: Agent | false | null;
  signal?: AbortSignal;
  createConnection?: Agent['createConnection'];
}

export const defaults = { agent: new Agent(rules.keepsConnectionsAlive ? { keepAlive: true, timeout: 5000 } : {}) };

const methodsWithoutBody = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

function optionsOfUrl(url: URL): RequestOptions {
  const { protocol, hostname, port, pathname, search, username, password } = url;
  return {
    protocol,
    hostname: hostname.replace(/^\[|\]$/g, ''),
    path: pathname + search,
    ...(port && { port: Number(port) }),
    ...((username || password) && { auth: decodeURIComponent(`${username}:${password}`) }),
  };
}

/** Merges a URL, an options object, or both. */
function readOptions(args: unknown[]): RequestOptions {
  const parts = args.map((given) => {
    if (typeof given === 'string') return optionsOfUrl(new URL(given));
    return (given as URL | undefined)?.searchParams && !(given as RequestOptions).path
      ? optionsOfUrl(given as URL)
      : given;
  });
  return Object.assign({}, ...parts.filter((part) => typeof part === 'object'));
}

/** A request that was destroyed, or failed, before it could use its socket. */
function giveUp(request: Request, socket: Socket | undefined, cause?: Error): void {
  const report = () => {
    const error = cause ?? request.errored ?? (request.aborted ? undefined : connectionReset('socket hang up'));
    if (error) request.emit('error', error);
    emitClose(request);
  };
  request.destroyed = true;
  if (socket && !request.agent) return void finished(socket.destroy(), report);
  socket?.emit('free');
  report();
}

class Request extends OutgoingMessage {
  declare agent?: Agent;
  declare method: string;
  declare path: string;
  declare host: string;
  declare protocol: string;
  declare timeout?: number;
  declare maxHeaderSize?: number;
  declare maxHeadersCount?: number | null;
  declare res: IncomingMessage | null;
  declare aborted: boolean;
  declare reusedSocket: boolean;

  /** The agent's way in. The request starts to use the socket on the next tick. */
  onSocket(socket?: Socket, error?: Error): void {
    const exchange = socket && new Exchange(this, socket);
    process.nextTick(() => {
      if (exchange && !this.destroyed) return exchange.begin();
      exchange?.detach();
      giveUp(this, socket, error);
    });
  }

  override _implicitHeader(): void {
    storeHead(this, `${this.method} ${this.path} HTTP/1.1`);
  }

  override destroy(error?: Error): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  }

  abort(): void {
    if (!this.aborted) process.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  }

  override setTimeout(duration: number, callback?: () => void): this {
    if (this.res?.readableEnded) return this;
    if (callback) this.once('timeout', callback);
    whenSocket(this, (socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(duration));
      else socket.setTimeout(duration);
    });
    return this;
  }

  setNoDelay(enabled?: boolean): void {
    whenSocket(this, (socket) => socket.setNoDelay(enabled));
  }

  setSocketKeepAlive(enabled?: boolean, delay?: number): void {
    whenSocket(this, (socket) => socket.setKeepAlive(enabled, delay));
  }
}

function chooseAgent({ agent, createConnection }: RequestOptions): Agent | undefined {
  if (agent === false) return new Agent();
  if (!agent) return createConnection ? undefined : defaults.agent;
  if (typeof agent.addRequest === 'function') return agent;
  throw errors().invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

function setFirstHeaders(request: Request, options: RequestOptions, isDefaultPort: boolean): void {
  for (const [name, value] of toPairs(options.headers)) request.appendHeader(name, value);
  if (options.setHost !== false && !request.hasHeader('host')) {
    const host = isIPv6(request.host) ? `[${request.host}]` : request.host;
    request.setHeader('Host', isDefaultPort ? host : `${host}:${options.port}`);
  }
  if (options.auth && !request.hasHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(options.auth).toString('base64')}`);
  }
  if (request.hasHeader('expect')) request._implicitHeader();
}

function obeySignal(request: Request, signal: AbortSignal): void {
  const abort = () => request.destroy(errors().abortError(signal));
  if (signal.aborted) return void abort();
  signal.addEventListener('abort', abort, { once: true });
  request.once('close', () => signal.removeEventListener('abort', abort));
}

function connectWithoutAgent(request: Request, options: RequestOptions): void {
  let answered = false;
  const connected = (error: Error | null, socket?: Socket) => {
    if (!answered) request.onSocket(socket, error ?? undefined);
    answered = true;
  };
  const socket = (options.createConnection ?? connect)(
    { ...options, path: options.socketPath } as AgentOptions,
    connected,
  );
  if (socket) connected(null, socket);
}

export type ClientRequest = Request;
export const ClientRequest = callable(Request, 'ClientRequest', (request, ...args: unknown[]) => {
  Reflect.apply(OutgoingMessage, request, []);
  const options = readOptions(args);
  const agent = chooseAgent(options);
  const expected = agent?.protocol ?? 'http:';
  const protocol = options.protocol ?? 'http:';
  if (protocol !== expected) {
    const message = `Protocol "${protocol}" not supported. Expected "${expected}"`;
    throw errors().codedError(TypeError, 'ERR_INVALID_PROTOCOL', message);
  }
  if (/[^!-\xff]/.test(options.path ?? '')) {
    throw errors().codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
  }
  validateHeaderName(options.method || 'GET', 'Method');
  const method = options.method?.toUpperCase() || 'GET';
  const defaultPort = options.defaultPort ?? agent?.defaultPort ?? 80;
  options.port ||= defaultPort;
  options.host = options.hostname || options.host || 'localhost';
  Object.assign(request, {
    agent,
    method,
    protocol,
    host: options.host,
    path: options.path || '/',
    timeout: options.timeout,
    maxHeaderSize: options.maxHeaderSize,
    res: null,
    aborted: false,
    reusedSocket: false,
    useChunkedEncodingByDefault: !methodsWithoutBody.includes(method),
    shouldKeepAlive: Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets))),
  });
  const listener = args.find((argument) => typeof argument === 'function');
  if (listener) request.once('response', listener as () => void);
  setFirstHeaders(request, options, Number(options.port) === defaultPort);

  const { signal, ...forSocket } = options;
  if (signal) obeySignal(request, signal);
  if (agent) agent.addRequest(request, forSocket);
  else connectWithoutAgent(request, forSocket);
}) as unknown as new (
  ...args: unknown[]
) => ClientRequest;

conform(ClientRequest, 'node:http.ClientRequest');
