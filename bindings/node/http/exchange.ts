// One client request's use of a socket: from sending it, through its response, to freeing or losing the socket.
import { rules } from 'native:host';
import type { ClientRequest } from './client_request.ts';
import { closeAfterEnd, connectionReset, cutOff, type IncomingMessage } from './incoming.ts';
import { emitClose, emitDrain, flushBacklog, type HttpSocket } from './outgoing.ts';
import { follows, MessageParser } from './parser.ts';

export class Exchange {
  readonly #request: ClientRequest;
  readonly #socket: HttpSocket;
  readonly #parser: MessageParser;
  readonly #listeners = new Map<string, (...args: never[]) => void>();
  #failed = false;
  #responseEnded = false;

  constructor(request: ClientRequest, socket: HttpSocket) {
    this.#request = request;
    this.#socket = socket;
    this.#parser = new MessageParser('RESPONSE', socket, {
      onMessage: (...args) => this.#onResponse(...args),
      limits: request,
      largestHead: request.maxHeaderSize,
    });
    socket._httpMessage = request;
    this.#listen('error', (error: Error) => this.#fail(error));
  }

  begin(): void {
    const request = this.#request;
    request.socket = this.#socket;
    this.#listen('data', (bytes: Buffer) => this.#onData(bytes));
    this.#listen('end', () => this.#fail(request.res ? undefined : connectionReset('socket hang up')));
    this.#listen('close', () => this.#onClose());
    this.#listen('drain', () => emitDrain(request));
    this.#listen('timeout', () => {
      request.emit('timeout');
      request.res?.emit('timeout');
    });
    request.emit('socket', this.#socket);
    flushBacklog(request);
  }

  detach(): void {
    for (const [name, listener] of this.#listeners) this.#socket.off(name, listener as () => void);
  }

  #listen(name: string, listener: (...args: never[]) => void): void {
    this.#listeners.set(name, listener);
    this.#socket.on(name, listener as () => void);
  }

  #onData(bytes: Buffer): void {
    const rest = this.#parser.feed(bytes);
    if (rest instanceof Error) return this.#fail(rest);
    if (!rest) return;
    const [request, socket] = [this.#request, this.#socket];
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (request.listenerCount(event) === 0) return void socket.destroy();
    this.detach();
    socket.emit('agentRemove');
    Object.assign(socket, { _httpMessage: null, readableFlowing: null });
    request.emit(event, request.res, socket, rest);
    emitClose(request);
  }

  #onResponse(response: IncomingMessage, keepAlive: boolean): 0 | 1 | 2 {
    const request = this.#request;
    response.upgrade ||= request.method === 'CONNECT';
    if (!response.upgrade && (response.statusCode as number) < 200 && response.statusCode !== 101) {
      if (response.statusCode === 100) request.emit('continue');
      request.emit('information', response);
      return follows.nothing;
    }
    request.res = Object.assign(response, { req: request });
    if (response.upgrade) return follows.otherProtocol;

    request.shouldKeepAlive &&= keepAlive;
    response.on('end', () => this.#onResponseEnd());
    request.on('finish', () => this.#releaseIfDone());
    if (request.aborted || !request.emit('response', response)) response._dump();
    return request.method === 'HEAD' || response.statusCode === 304 ? follows.nothing : follows.body;
  }

  #onResponseEnd(): void {
    this.#responseEnded = true;
    if (this.#request.shouldKeepAlive) this.#releaseIfDone();
    else if (this.#socket.writable) (this.#socket.destroySoon ?? this.#socket.end).call(this.#socket);
  }

  #releaseIfDone(): void {
    const request = this.#request;
    if (!this.#responseEnded || !request.shouldKeepAlive || !request.writableFinished || request.destroyed) return;
    this.detach();
    request.destroyed = true;
    if (!rules.legacyStreams) Object.assign(request.res as object, { socket: null });
    process.nextTick(() => {
      if (!rules.legacyStreams) {
        emitClose(request);
        if (rules.connectionClosesMessages) request.res?.emit('close');
      }
      this.#socket.emit('free');
    });
  }

  /** The connection is over, with or without an error to report. */
  #fail(error?: Error): void {
    if (error && !this.#failed) {
      this.#failed = true;
      this.#request.emit('error', error);
    }
    this.#parser.finish();
    this.#socket.destroy();
  }

  #onClose(): void {
    const request = this.#request;
    request.destroyed = true;
    if (!request.res) this.#fail(connectionReset('socket hang up'));
    else if (!request.res.complete) cutOff(request.res);
    emitClose(request);
    if (rules.connectionClosesMessages && request.res) closeResponse(request.res);
  }
}

function closeResponse(response: IncomingMessage): void {
  if (response.aborted && !rules.cutOffResponseEnds) return void response.emit('close');
  closeAfterEnd(response);
  if (response.readable) response.push(null);
}
