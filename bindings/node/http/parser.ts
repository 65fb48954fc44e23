// Turns the bytes of a connection into IncomingMessages.
import { rules } from 'native:host';
import { charge } from 'native:sockets';
import { HTTPParser } from 'http-parser-js';
import type { Socket } from '../net/socket.ts';
import { combineFields } from './fields.ts';
import { IncomingMessage } from './incoming.ts';

// The parser's own limit counts a whole read towards the next head, so it has to stay above the 64 KiB of one read.
export const maxHeaderSize = rules.legacyStreams ? 8192 : 16384;
export const methods = HTTPParser.methods as unknown as string[];

/** The releases that keep connections alive also know QUERY, and refuse a request's surplus fields. */
const hasNewerParser = rules.keepsConnectionsAlive;
if (hasNewerParser) methods.push('QUERY');

HTTPParser.encoding = 'latin1';

/** What follows a message's head, as the parser numbers it. */
export const follows = { body: 0, nothing: 1, otherProtocol: 2 } as const;

interface Handlers {
  Message?: typeof IncomingMessage;
  onMessage(message: IncomingMessage, keepAlive: boolean): (typeof follows)[keyof typeof follows];
  afterChunk?(): void;
  /** A script may set it on this object until the head arrives. */
  limits: { maxHeadersCount?: number | null };
  largestHead?: number;
}

export class MessageParser {
  /** The message being read, or else the last one. */
  current?: IncomingMessage;
  readonly #parser: InstanceType<typeof HTTPParser>;
  #isOverflowed = false;

  constructor(
    kind: 'REQUEST' | 'RESPONSE',
    socket: Socket,
    { Message = IncomingMessage, onMessage, afterChunk, limits, largestHead }: Handlers,
  ) {
    const parser = new HTTPParser(kind);
    let message: IncomingMessage;
    parser[HTTPParser.kOnHeadersComplete] = (head) => {
      charge('message');
      const fields = head.headers.slice(0, 2 * (limits.maxHeadersCount || Infinity));
      const hasSurplus = kind === 'REQUEST' && fields.length < head.headers.length;
      const size = head.headers.join('').length + (head.url ?? '').length;
      this.#isOverflowed = (hasSurplus && hasNewerParser) || size >= (largestHead || maxHeaderSize);
      if (this.#isOverflowed) return follows.otherProtocol;
      message = Object.assign(new Message(socket), {
        httpVersionMajor: head.versionMajor,
        httpVersionMinor: head.versionMinor,
        httpVersion: `${head.versionMajor}.${head.versionMinor}`,
        rawHeaders: head.headers,
        headers: combineFields(fields),
        upgrade: head.upgrade,
        ...(kind === 'REQUEST'
          ? { method: methods[head.method], url: head.url }
          : { statusCode: head.statusCode, statusMessage: head.statusMessage }),
      });
      this.current = message;
      return onMessage(message, head.shouldKeepAlive);
    };
    parser[HTTPParser.kOnBody] = (chunk) => {
      if (!message._dumped && !message.push(chunk)) socket.pause();
      afterChunk?.();
    };
    parser[HTTPParser.kOnHeaders] = (trailers) => {
      Object.assign(message, { rawTrailers: trailers, trailers: combineFields(trailers) });
    };
    parser[HTTPParser.kOnMessageComplete] = () => {
      if (this.#isOverflowed) return;
      message.complete = true;
      message.push(null);
      if (socket.readable) socket.resume();
    };
    this.#parser = parser;
  }

  /** Gives the bytes that belong to another protocol, if the connection has switched to one. */
  feed(bytes: Buffer): Buffer | Error | undefined {
    const used = this.#parser.execute(bytes);
    if (this.#isOverflowed)
      return Object.assign(new Error('Parse Error: Header overflow'), { code: 'HPE_HEADER_OVERFLOW' });
    if (typeof used !== 'number')
      return Object.assign(used, { code: (used as { code?: string }).code ?? 'HPE_INVALID_METHOD' });
    return this.current?.upgrade ? bytes.subarray(used) : undefined;
  }

  /** The connection has ended, which completes a body of no stated length. */
  finish(): void {
    if (!this.current?.complete) this.#parser.finish();
  }
}
