// http.Server, and the life of each of its connections.

import { noteGap, rules } from 'native:host';
import { drain } from 'native:sockets';
import { conform } from 'native:surface';
import { defineHidden } from '../../common/properties.ts';
import { callable } from '../callable.ts';
import { Server as NetServer } from '../net/server.ts';
import { closeAfterEnd, cutOff, type IncomingMessage } from './incoming.ts';
import { emitClose, emitDrain, type HttpSocket } from './outgoing.ts';
import { follows, MessageParser } from './parser.ts';
import { ServerResponse } from './server_response.ts';

interface Options {
  IncomingMessage?: typeof IncomingMessage;
  ServerResponse?: typeof ServerResponse;
  keepAliveTimeout?: number;
  requireHostHeader?: boolean;
  maxHeaderSize?: number;
}

const settings = Symbol('settings');
const connections = Symbol('connections');

/** A server waits this much longer than it tells the client, so that the client is the one to close. */
const keepAliveMargin = rules.legacyStreams ? 0 : 1000;

class HttpConnection {
  readonly socket: HttpSocket;
  readonly #server: HttpServer;
  readonly #parser: MessageParser;
  /** The responses that are yet to finish, in the order of their requests. The first has the socket. */
  readonly #responses: ServerResponse[] = [];
  readonly #listeners: Record<string, (...args: never[]) => void>;
  #waitsForNextRequest = false;

  constructor(server: HttpServer, socket: HttpSocket) {
    this.#server = server;
    this.socket = socket;
    this.#parser = new MessageParser('REQUEST', socket, {
      Message: server[settings].IncomingMessage,
      limits: server,
      largestHead: server[settings].maxHeaderSize,
      onMessage: (request, keepAlive) => this.#onRequest(request, keepAlive),
      // Node's parser reads the socket directly, so each piece of a body is a callback with a drain of its own.
      afterChunk: drain,
    });
    this.#listeners = {
      data: (bytes: Buffer) => this.#onData(bytes),
      end: () => this.#onEnd(),
      drain: () => socket._httpMessage && emitDrain(socket._httpMessage),
      timeout: () => this.#onTimeout(),
      error: (error: Error) => this.#onError(error),
      close: () => this.#onClose(),
    };
    for (const [name, listener] of Object.entries(this.#listeners)) socket.on(name, listener as () => void);
    if (server.maxRequestsPerSocket) noteGap('ignored', "a server's maxRequestsPerSocket");
    if (server.timeout) socket.setTimeout?.(server.timeout);
  }

  get isIdle(): boolean {
    return this.#parser.current?.complete === true && this.#responses.every((response) => response.finished);
  }

  #onData(bytes: Buffer): void {
    const rest = this.#parser.feed(bytes);
    if (rest instanceof Error) return this.#onError(rest);
    if (!rest) return;
    const request = this.#parser.current as IncomingMessage;
    for (const [name, listener] of Object.entries(this.#listeners)) this.socket.off(name, listener as () => void);
    this.#server[connections].delete(this);
    Object.assign(this.socket, { readableFlowing: null });
    if (!this.#server.emit(request.method === 'CONNECT' ? 'connect' : 'upgrade', request, this.socket, rest)) {
      this.socket.destroy();
    }
  }

  #onRequest(request: IncomingMessage, keepAlive: boolean): 0 | 2 {
    const server = this.#server;
    if (this.#waitsForNextRequest) this.socket.setTimeout(server.timeout);
    this.#waitsForNextRequest = false;
    request.upgrade &&= request.method === 'CONNECT' || server.listenerCount('upgrade') > 0;
    if (request.upgrade) return follows.otherProtocol;

    const response = new (server[settings].ServerResponse ?? ServerResponse)(request);
    response.shouldKeepAlive = keepAlive;
    if (!rules.legacyStreams) response._keepAliveTimeout = server.keepAliveTimeout;
    if (this.#responses.push(response) === 1) response.assignSocket(this.socket);
    response.on('finish', () => this.#onResponseFinished(request, response));
    this.#dispatch(request, response);
    return follows.body;
  }

  #dispatch(request: IncomingMessage, response: ServerResponse): void {
    const server = this.#server;
    const { expect, host } = request.headers;
    const needsHost =
      request.httpVersion === '1.1' && (server[settings].requireHostHeader ?? rules.keepsConnectionsAlive);
    if (needsHost && host === undefined) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (!/\b100-continue\b/i.test(`${expect}`)) {
      if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    } else if (!server.emit('checkContinue', request, response)) {
      response.writeContinue();
      server.emit('request', request, response);
    }
  }

  #onResponseFinished(request: IncomingMessage, response: ServerResponse): void {
    const { socket } = this;
    this.#responses.shift();
    if (!request._consuming && !request._readableState.resumeScheduled) request._dump();
    response.detachSocket(socket);
    if (rules.responseClosesAfterFinish) {
      if (rules.connectionClosesMessages) this.#closeRequest(request);
      process.nextTick(emitClose, response);
    }

    if (response._last) {
      (socket.destroySoon ?? socket.end).call(socket);
    } else if (this.#responses.length > 0) {
      this.#responses[0].assignSocket(socket);
    } else if (this.#server.keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(this.#server.keepAliveTimeout + keepAliveMargin);
      this.#waitsForNextRequest = true;
    }
  }

  #closeRequest(request: IncomingMessage): void {
    if (rules.requestClosesAfterEnd && request === this.#parser.current) closeAfterEnd(request);
    else request.emit('close');
  }

  #onTimeout(): void {
    const request = this.#parser.current;
    const interested = [request?.complete ? undefined : request, this.socket._httpMessage, this.#server];
    const heard = interested.map((emitter) => emitter?.emit('timeout', this.socket));
    if (!heard.includes(true)) this.socket.destroy();
  }

  #onError(error: Error): void {
    const { socket } = this;
    socket.off('error', this.#listeners.error as () => void).on('error', () => {});
    if (this.#server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?.headersSent) {
      const isTooLarge = (error as NodeJS.ErrnoException).code === 'HPE_HEADER_OVERFLOW';
      const status = isTooLarge ? '431 Request Header Fields Too Large' : '400 Bad Request';
      socket.write(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  #onEnd(): void {
    if (rules.connectionClosesMessages) this.#abortRequests();
    this.socket.end();
  }

  #onClose(): void {
    this.#server[connections].delete(this);
    this.#abortRequests();
  }

  #abortRequests(): void {
    for (const { req } of this.#responses.splice(0)) {
      cutOff(req);
      if (rules.connectionClosesMessages) req.emit('close');
    }
  }
}

class HttpServer extends NetServer {
  declare [settings]: Options;
  declare [connections]: Set<HttpConnection>;
  declare timeout: number;
  declare keepAliveTimeout: number;
  declare maxHeadersCount: number | null;
  declare maxRequestsPerSocket?: number;

  setTimeout(duration: number, callback?: () => void): this {
    this.timeout = duration;
    return callback ? this.on('timeout', callback) : this;
  }

  override close(callback?: (error?: Error) => void): this {
    if (rules.keepsConnectionsAlive) this.closeIdleConnections();
    return super.close(callback);
  }

  closeIdleConnections(): void {
    for (const connection of this[connections]) if (connection.isIdle) connection.socket.destroy();
  }

  closeAllConnections(): void {
    for (const { socket } of this[connections]) socket.destroy();
  }
}

export const Server = callable(HttpServer, 'Server', (server, ...args: unknown[]) => {
  const options: Options = typeof args[0] === 'object' ? { ...args[0] } : {};
  Reflect.apply(NetServer, server, [{ allowHalfOpen: true, noDelay: true }]);
  defineHidden(server, settings, options);
  defineHidden(server, connections, new Set());
  // Node looks for slow requests only every 30 s, unless it is told otherwise.
  if ('connectionsCheckingInterval' in options) noteGap('ignored', "a server's headersTimeout and requestTimeout");
  server.timeout = 0;
  server.maxHeadersCount = null;
  server.keepAliveTimeout = options.keepAliveTimeout ?? 5000;
  const listener = args.find((argument) => typeof argument === 'function');
  if (listener) server.on('request', listener as () => void);
  server.on('connection', (socket) => server[connections].add(new HttpConnection(server, socket)));
});

conform(Server, 'node:http.Server');
