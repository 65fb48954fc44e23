// http.OutgoingMessage: what a client request and a server response share. The underscored members are the ones that
// middleware reads and wraps.

import { rules } from 'native:host';
import { charge } from 'native:sockets';
import { conform, detailOf } from 'native:surface';
import { Stream } from 'node:stream';
import { defineHidden } from '../../common/properties.ts';
import { joinBytes, toBuffer, toBytes } from '../bytes.ts';
import { callable } from '../callable.ts';
import { errors } from '../net/addresses.ts';
import type { Socket } from '../net/socket.ts';
import { type FieldValue, formatField, toPairs, validateHeaderName, validateHeaderValue } from './fields.ts';

type Done = (error?: Error | null) => void;

/** A socket, and the message whose turn it is to write there. */
export type HttpSocket = Socket & { _httpMessage?: Outgoing | null };

const output = Symbol('output');

interface Output {
  fields: Map<string, [name: string, value: FieldValue]>;
  /** The fields that the script has removed, and that are therefore not added by default. */
  removed: Set<string>;
  /** What was written before the message had a socket. */
  backlog: [data: string | Uint8Array, done?: Done][];
  backlogSize: number;
  /** The chunks of this tick, while they are being gathered into one. */
  gathered?: [bytes: Uint8Array, done?: Done][];
  headSent: boolean;
  trailer: string;
  needsDrain: boolean;
  flushed: boolean;
}

const coded = (code: string, message: string): Error => errors().codedError(Error, code, message);

export function checkHeadUnsent(message: Outgoing, verb: string): void {
  if (message._header) throw coded('ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
}

function connectionFields(message: Outgoing): string {
  const { fields, removed } = message[output];
  const given = fields.get('connection')?.[1];
  if (given !== undefined) message.shouldKeepAlive = !/\bclose\b/i.test(`${given}`);
  const hasKnownEnd = fields.has('content-length') || message.useChunkedEncodingByDefault || message.agent;
  const staysOpen = message.shouldKeepAlive && (given !== undefined || hasKnownEnd);
  message._last = !staysOpen;
  if (given !== undefined || removed.has('connection')) return '';
  if (!staysOpen) return formatField('Connection', 'close');
  const timeout = fields.has('keep-alive') ? 0 : Math.floor((message._keepAliveTimeout ?? 0) / 1000);
  return formatField('Connection', 'keep-alive') + (timeout ? formatField('Keep-Alive', `timeout=${timeout}`) : '');
}

function framingFields(message: Outgoing): string {
  const { fields, removed } = message[output];
  message.chunkedEncoding = message._hasBody && /\bchunked\b/i.test(`${fields.get('transfer-encoding')?.[1]}`);
  if (!message._hasBody || fields.has('content-length') || fields.has('transfer-encoding')) return '';
  if (message.useChunkedEncodingByDefault) {
    const length = fields.has('trailer') || removed.has('content-length') ? null : message._contentLength;
    if (length !== null) return formatField('Content-Length', length);
    message.chunkedEncoding = !removed.has('transfer-encoding');
    if (message.chunkedEncoding) return formatField('Transfer-Encoding', 'chunked');
  }
  // Only the end of the connection can mark the end of this body.
  if (!message.agent) message._last = true;
  return '';
}

export function storeHead(message: Outgoing, firstLine: string): void {
  const { fields } = message[output];
  charge('message');
  let head = `${firstLine}\r\n`;
  for (const [name, value] of fields.values()) head += formatField(name, value);
  if (message.sendDate && !fields.has('date')) head += formatField('Date', new Date().toUTCString());
  message._header = `${head}${connectionFields(message)}${framingFields(message)}\r\n`;
  if (fields.has('expect')) send(message, '');
}

const ownsSocket = (message: Outgoing): boolean => message.socket?._httpMessage === message && message.socket.writable;

/** Text here is the protocol's own, in Latin-1. */
export function sendRaw(message: Outgoing, data: string | Uint8Array, done?: Done): boolean {
  const own = message[output];
  if (message.socket?.destroyed) return false;
  if (ownsSocket(message)) return (message.socket as Socket).write(data, 'latin1', done);
  own.backlog.push([data, done]);
  own.backlogSize += data.length;
  return own.backlogSize < message.writableHighWaterMark;
}

function send(message: Outgoing, data: string | Uint8Array, done?: Done): boolean {
  const own = message[output];
  if (!own.headSent) {
    own.headSent = true;
    if (typeof data === 'string') return sendRaw(message, message._header + data, done);
    sendRaw(message, message._header as string);
  }
  return sendRaw(message, data, done);
}

function sendChunk(message: Outgoing, bytes: Uint8Array, done?: Done): boolean {
  if (!message.chunkedEncoding || bytes.length === 0) return send(message, bytes, done);
  const { gathered } = message[output];
  if (gathered) {
    gathered.push([bytes, done]);
    return (
      gathered.reduce((size, [chunk]) => size + chunk.length, message.writableLength) < message.writableHighWaterMark
    );
  }
  send(message, `${bytes.length.toString(16)}\r\n`);
  send(message, bytes);
  return send(message, '\r\n', done);
}

function sendGathered(message: Outgoing): void {
  const { gathered = [] } = message[output];
  message[output].gathered = undefined;
  if (gathered.length === 0) return;
  const hasRoom = sendChunk(message, toBuffer(joinBytes(gathered.map(([bytes]) => bytes))), (error) => {
    for (const [, done] of gathered) done?.(error);
  });
  if (hasRoom && message[output].needsDrain) process.nextTick(emitDrain, message);
}

export function emitDrain(message: Outgoing): void {
  if (message.finished || !message[output].needsDrain) return;
  message[output].needsDrain = false;
  message.emit('drain');
}

/** Writes the backlog, now that the message has its socket. */
export function flushBacklog(message: Outgoing): void {
  if (!ownsSocket(message)) return;
  const socket = message.socket as Socket;
  const own = message[output];
  socket.cork();
  const hasRoom = own.backlog.splice(0).reduce((_, [data, done]) => socket.write(data, 'latin1', done), true);
  own.backlogSize = 0;
  socket.uncork();
  if (message.finished) message.emit('prefinish');
  else if (hasRoom) emitDrain(message);
}

function toChunk(chunk: unknown, encoding: unknown): Uint8Array {
  if (chunk === null)
    throw errors().codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  if (typeof chunk === 'string' || chunk instanceof Uint8Array) return toBuffer(toBytes(chunk, encoding as string));
  throw errors().invalidArgType('chunk', ['string', 'Buffer', 'Uint8Array'], chunk);
}

function failWrite(message: Outgoing, done?: Done): void {
  const { finished, destroyed } = message;
  const error = finished
    ? coded('ERR_STREAM_WRITE_AFTER_END', 'write after end')
    : coded('ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
  process.nextTick(() => {
    done?.(error);
    if (!destroyed && !message._closed) message.emit('error', error);
  });
}

function splitCallback(args: unknown[]): [chunk: unknown, encoding: unknown, done?: Done] {
  const [chunk, encoding] = args.map((argument) => (typeof argument === 'function' ? undefined : argument));
  return [chunk, encoding, args.find((argument) => typeof argument === 'function') as Done | undefined];
}

class Outgoing extends Stream {
  declare [output]: Output;
  declare socket: HttpSocket | null;
  declare agent?: unknown;
  declare writable: boolean;
  declare destroyed: boolean;
  declare finished: boolean;
  declare errored: Error | null;
  declare sendDate: boolean;
  declare shouldKeepAlive: boolean;
  declare chunkedEncoding: boolean;
  declare useChunkedEncodingByDefault: boolean;
  declare _header: string | null;
  declare _hasBody: boolean;
  declare _contentLength: number | null;
  declare _keepAliveTimeout?: number;
  /** Whether the connection closes after this message. */
  declare _last: boolean;
  declare _closed: boolean;

  get connection(): HttpSocket | null {
    return this.socket;
  }
  set connection(socket: HttpSocket | null) {
    this.socket = socket;
  }
  get headersSent(): boolean {
    return Boolean(this._header);
  }
  get _headerSent(): boolean {
    return this[output].headSent;
  }
  set _headerSent(sent: boolean) {
    this[output].headSent = sent;
  }
  get closed(): boolean {
    return this._closed;
  }
  get writableEnded(): boolean {
    return this.finished;
  }
  get writableFinished(): boolean {
    return this.finished && (this[output].flushed || this.writableLength === 0);
  }
  get writableLength(): number {
    return this[output].backlogSize + (this.socket?.writableLength ?? 0);
  }
  get writableHighWaterMark(): number {
    return this.socket?.writableHighWaterMark ?? 16384;
  }
  get writableNeedDrain(): boolean {
    return this[output].needsDrain && !this.destroyed && !this.finished;
  }

  setHeader(name: string, value: FieldValue): this {
    checkHeadUnsent(this, 'set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this[output].fields.set(name.toLowerCase(), [name, value]);
    return this;
  }

  appendHeader(name: string, value: FieldValue): this {
    const earlier = this.getHeader(name);
    return this.setHeader(name, earlier === undefined ? value : ([earlier, value].flat() as string[]));
  }

  setHeaders(fields: Map<string, FieldValue> | Headers): this {
    for (const name of fields.keys()) {
      const cookies = name === 'set-cookie' ? (fields as Headers).getSetCookie?.() : undefined;
      this.setHeader(name, cookies ?? (fields.get(name) as FieldValue));
    }
    return this;
  }

  getHeader(name: string): FieldValue | undefined {
    return this[output].fields.get(name.toLowerCase())?.[1];
  }

  hasHeader(name: string): boolean {
    return this[output].fields.has(name.toLowerCase());
  }

  getHeaders(): Record<string, FieldValue> {
    const found = Object.create(null);
    for (const [key, [, value]] of this[output].fields) found[key] = value;
    return found;
  }

  getHeaderNames(): string[] {
    return [...this[output].fields.keys()];
  }

  getRawHeaderNames(): string[] {
    return [...this[output].fields.values()].map(([name]) => name);
  }

  removeHeader(name: string): void {
    checkHeadUnsent(this, 'remove');
    const key = name.toLowerCase();
    if (key === 'date') this.sendDate = false;
    this[output].fields.delete(key);
    this[output].removed.add(key);
  }

  addTrailers(fields: unknown): void {
    this[output].trailer = '';
    for (const [name, value] of toPairs(fields)) {
      validateHeaderName(name, 'Trailer name');
      validateHeaderValue(name, value);
      this[output].trailer += formatField(name, value);
    }
  }

  /** Stores the head that the message's settings imply. */
  _implicitHeader(): void {
    throw coded('ERR_METHOD_NOT_IMPLEMENTED', 'The _implicitHeader() method is not implemented');
  }

  flushHeaders(): void {
    if (!this._header) this._implicitHeader();
    send(this, '');
  }

  write(...args: unknown[]): boolean {
    const [chunk, encoding, done] = splitCallback(args);
    const bytes = toChunk(chunk, encoding);
    if (this.finished || this.destroyed) {
      failWrite(this, done);
      return false;
    }
    if (!this._header) this._implicitHeader();
    if (!this._hasBody) {
      if (done) process.nextTick(done);
      return true;
    }
    // The writes of one tick leave together.
    const { socket } = this;
    if (socket && !(socket as unknown as { _writableState?: { corked: number } })._writableState?.corked) {
      socket.cork();
      if (rules.joinsHttpWrites) this[output].gathered = [];
      process.nextTick(() => {
        sendGathered(this);
        socket.uncork();
      });
    }
    const hasRoom = sendChunk(this, bytes, done);
    this[output].needsDrain ||= !hasRoom;
    return hasRoom;
  }

  end(...args: unknown[]): this {
    const [chunk, encoding, done] = splitCallback(args);
    const own = this[output];
    if (this.finished) {
      if (chunk) failWrite(this, done);
      else if (done && own.flushed)
        done(coded('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
      else if (done) this.once('finish', done);
      return this;
    }
    const bytes = chunk ? toChunk(chunk, encoding) : undefined;
    if (!this._header) {
      this._contentLength = bytes?.length ?? 0;
      this._implicitHeader();
    }
    if (done && rules.joinsHttpWrites) this.prependOnceListener('finish', done);
    else if (done) this.once('finish', done);
    const finish: Done = (error) => {
      own.flushed = !error || Boolean(rules.legacyStreams);
      if (own.flushed) this.emit('finish');
    };

    const { socket } = this;
    socket?.cork();
    if (bytes && this._hasBody) sendChunk(this, bytes);
    sendGathered(this);
    if (this.chunkedEncoding) send(this, `0\r\n${own.trailer}\r\n`, finish);
    else if (!own.headSent || this.writableLength > 0) send(this, '', finish);
    else process.nextTick(finish);
    // Once for this call, and once for a write earlier in the tick.
    socket?.uncork();
    socket?.uncork();
    this.finished = true;
    if (socket?._httpMessage === this) this.emit('prefinish');
    return this;
  }

  cork(): void {
    this.socket?.cork();
  }

  uncork(): void {
    this.socket?.uncork();
  }

  setTimeout(duration: number, callback?: () => void): this {
    if (callback) this.on('timeout', callback);
    whenSocket(this, (socket) => socket.setTimeout(duration));
    return this;
  }

  destroy(error?: Error): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = error ?? null;
    whenSocket(this, (socket) => socket.destroy(error));
    return this;
  }
}

export function whenSocket(message: Outgoing, use: (socket: Socket) => void): void {
  if (message.socket) use(message.socket);
  else message.once('socket', use);
}

export function emitClose(message: Outgoing): void {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit('close');
}

export type OutgoingMessage = Outgoing;
export const OutgoingMessage = callable(Outgoing, 'OutgoingMessage', (message) => {
  Reflect.apply(Stream, message, []);
  Object.assign(message, {
    socket: null,
    writable: true,
    destroyed: false,
    finished: false,
    errored: null,
    sendDate: false,
    shouldKeepAlive: true,
    chunkedEncoding: false,
    useChunkedEncodingByDefault: true,
    _header: null,
    _hasBody: true,
    _contentLength: null,
    _last: false,
    _closed: false,
  });
  const flags = { headSent: false, needsDrain: false, flushed: false };
  const backlog = { backlog: [], backlogSize: 0 };
  defineHidden(message, output, { fields: new Map(), removed: new Set(), trailer: '', ...backlog, ...flags });
});

// Deprecated, but middleware of its time reads it.
if (detailOf('node:http.OutgoingMessage.prototype', '_headers') !== undefined) {
  Object.defineProperty(OutgoingMessage.prototype, '_headers', {
    get: Outgoing.prototype.getHeaders,
    configurable: true,
  });
}
conform(OutgoingMessage, 'node:http.OutgoingMessage');
