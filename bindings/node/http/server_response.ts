import { conform } from 'native:surface';
import { message as statusTexts } from 'statuses';
import { callable } from '../callable.ts';
import { errors } from '../net/addresses.ts';
import { toPairs, validateHeaderValue } from './fields.ts';
import type { IncomingMessage } from './incoming.ts';
import {
  checkHeadUnsent,
  emitClose,
  flushBacklog,
  type HttpSocket,
  OutgoingMessage,
  sendRaw,
  storeHead,
} from './outgoing.ts';

export const statusCodes: Partial<Record<number, string>> = statusTexts;

function onSocketClose(this: HttpSocket): void {
  if (this._httpMessage) emitClose(this._httpMessage);
}

class Reply extends OutgoingMessage {
  declare req: IncomingMessage;
  declare statusCode: number;
  declare statusMessage?: string;

  assignSocket(socket: HttpSocket): void {
    socket._httpMessage = this;
    socket.on('close', onSocketClose);
    this.socket = socket;
    this.emit('socket', socket);
    flushBacklog(this);
  }

  detachSocket(socket: HttpSocket): void {
    socket.off('close', onSocketClose);
    socket._httpMessage = this.socket = null;
  }

  writeContinue(done?: () => void): void {
    sendRaw(this, 'HTTP/1.1 100 Continue\r\n\r\n', done);
  }

  writeProcessing(done?: () => void): void {
    sendRaw(this, 'HTTP/1.1 102 Processing\r\n\r\n', done);
  }

  writeHead(status: number, ...rest: unknown[]): this {
    checkHeadUnsent(this, 'write');
    const code = status | 0;
    if (code < 100 || code > 999) {
      throw errors().codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
    }
    this.statusCode = code;
    if (typeof rest[0] === 'string') this.statusMessage = rest.shift() as string;
    this.statusMessage ||= statusCodes[code] ?? 'unknown';
    validateHeaderValue('statusMessage', this.statusMessage);

    const replaced = new Set<string>();
    for (const [name, value] of toPairs(rest[0] ?? rest[1])) {
      if (replaced.has(name)) this.appendHeader(name, value);
      else this.setHeader(name, value);
      replaced.add(name);
    }
    if (code < 200 || code === 204 || code === 304) this._hasBody = false;
    storeHead(this, `HTTP/1.1 ${code} ${this.statusMessage}`);
    return this;
  }

  override _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }
}

Reply.prototype.statusCode = 200;

export type ServerResponse = Reply;
export const ServerResponse = callable(Reply, 'ServerResponse', (response, given) => {
  const request = given as unknown as IncomingMessage;
  Reflect.apply(OutgoingMessage, response, []);
  response.req = request;
  response.sendDate = true;
  response._hasBody = request.method !== 'HEAD';
  if (request.httpVersion === '1.0') response.useChunkedEncodingByDefault = response.shouldKeepAlive = false;
}) as unknown as new (
  request: IncomingMessage,
) => ServerResponse;

conform(ServerResponse, 'node:http.ServerResponse');
