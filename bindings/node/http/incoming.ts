// http.IncomingMessage: a request on the server, or a response on the client.

import { rules } from 'native:host';
import { conform } from 'native:surface';
import { finished, Readable } from 'node:stream';
import { callable } from '../callable.ts';
import type { Socket } from '../net/socket.ts';
import { toPairs } from './fields.ts';

export function connectionReset(message: string): Error {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

class Incoming extends Readable {
  declare socket: Socket;
  declare httpVersion: string;
  declare httpVersionMajor: number;
  declare httpVersionMinor: number;
  declare method: string | null;
  declare url: string;
  declare statusCode: number | null;
  declare statusMessage: string | null;
  declare rawHeaders: string[];
  declare headers: Record<string, string | string[] | undefined>;
  declare rawTrailers: string[];
  declare trailers: Record<string, string | string[] | undefined>;
  declare complete: boolean;
  declare aborted: boolean;
  declare upgrade: boolean;
  /** Whether the script has begun to read. */
  declare _consuming: boolean;
  /** Whether the rest of the body is being thrown away. */
  declare _dumped: boolean;
  declare _readableState: { readingMore: boolean; resumeScheduled: boolean; endEmitted: boolean };

  get connection(): Socket {
    return this.socket;
  }
  set connection(socket: Socket) {
    this.socket = socket;
  }

  get headersDistinct(): Record<string, string[]> {
    const distinct: Record<string, string[]> = Object.create(null);
    for (const [name, value] of toPairs(this.rawHeaders)) {
      distinct[name.toLowerCase()] = [...(distinct[name.toLowerCase()] ?? []), value as string];
    }
    return distinct;
  }

  setTimeout(duration: number, callback?: () => void): this {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(duration);
    return this;
  }

  override _read(): void {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    if (this.socket?.readable) this.socket.resume();
  }

  override _destroy(cause: Error | null, done: (error?: Error | null) => void): void {
    // A message reports an error only to a script that listens for one.
    const report = (error?: Error | null) => done(this.listenerCount('error') > 0 ? error : null);
    const reportSoon = () => (rules.messagesCloseAtOnce ? report(cause) : process.nextTick(report, cause));
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (this.aborted && this.socket && !this.socket.destroyed) {
      finished(this.socket.destroy(cause ?? undefined), reportSoon);
    } else if (cause || this.aborted || !rules.skipsIdleHttpTicks) {
      reportSoon();
    } else {
      done();
    }
  }

  _dump(): void {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    if (rules.skipsIdleHttpTicks && this.complete && this.readableLength === 0) this.read(0);
    else this.resume();
  }
}

if (rules.connectionClosesMessages) {
  Incoming.prototype.destroy = function (this: Incoming, cause?: Error) {
    this.socket?.destroy(cause);
    return this;
  };
}

/** The connection has closed under this message. */
export function cutOff(message: Incoming): void {
  if (!rules.connectionClosesMessages) return void message.destroy(connectionReset('aborted'));
  message.aborted = true;
  message.emit('aborted');
}

/** For the releases in which a message does not close by itself. */
export function closeAfterEnd(message: Incoming): void {
  if (message._readableState.endEmitted) message.emit('close');
  else message.once('end', () => message.emit('close'));
}

export type IncomingMessage = Incoming;
export const IncomingMessage = callable(Incoming, 'IncomingMessage', (message, given) => {
  const socket = given as unknown as Socket | undefined;
  const autoDestroy = !rules.connectionClosesMessages;
  Reflect.apply(Readable, message, [{ highWaterMark: socket?.readableHighWaterMark, autoDestroy }]);
  // Nothing is read ahead of the script, so that a first `_read` shows that it wants the body.
  message._readableState.readingMore = true;
  Object.assign(message, {
    socket,
    client: socket,
    httpVersionMajor: null,
    httpVersionMinor: null,
    httpVersion: null,
    complete: false,
    rawHeaders: [],
    headers: {},
    rawTrailers: [],
    trailers: {},
    aborted: false,
    upgrade: false,
    url: '',
    method: null,
    statusCode: null,
    statusMessage: null,
    _consuming: false,
    _dumped: false,
  });
}) as unknown as new (
  socket?: Socket,
) => IncomingMessage;

conform(IncomingMessage, 'node:http.IncomingMessage');
