// Turns the bytes of a connection into IncomingMessages.
import { charge } from 'native:sockets';
import { HTTPParser } from 'http-parser-js';
import type { Socket } from '../net/socket.ts';
import { combineFields } from './fields.ts';
import { IncomingMessage } from './incoming.ts';

// The parser counts a whole read towards the next head, so its limit has to stay above the 64 KiB of one read.
export const maxHeaderSize: number = HTTPParser.maxHeaderSize;
export const methods: readonly string[] = HTTPParser.methods;

HTTPParser.encoding = 'latin1';

/** What follows a message's head, as the parser numbers it. */
export const follows = { body: 0, nothing: 1, otherProtocol: 2 } as const;

interface Handlers {
  Message?: typeof IncomingMessage;
  onMessage(message: IncomingMessage, keepAlive: boolean): (typeof follows)[keyof typeof follows];
  afterChunk?(): void;
}

export class MessageParser {
  /** The message being read, or else the last one. */
  current?: IncomingMessage;
  readonly #parser: InstanceType<typeof HTTPParser>;

  constructor(
    kind: 'REQUEST' | 'RESPONSE',
    socket: Socket,
    { Message = IncomingMessage, onMessage, afterChunk }: Handlers,
  ) {
    const parser = new HTTPParser(kind);
    let message: IncomingMessage;
    parser[HTTPParser.kOnHeadersComplete] = (head) => {
      charge('message');
      message = Object.assign(new Message(socket), {
        httpVersionMajor: head.versionMajor,
        httpVersionMinor: head.versionMinor,
        httpVersion: `${head.versionMajor}.${head.versionMinor}`,
        rawHeaders: head.headers,
        headers: combineFields(head.headers),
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
      message.complete = true;
      message.push(null);
      if (socket.readable) socket.resume();
    };
    this.#parser = parser;
  }

  /** Gives the bytes that belong to another protocol, if the connection has switched to one. */
  feed(bytes: Buffer): Buffer | Error | undefined {
    const used = this.#parser.execute(bytes);
    if (typeof used !== 'number')
      return Object.assign(used, { code: (used as { code?: string }).code ?? 'HPE_INVALID_METHOD' });
    return this.current?.upgrade ? bytes.subarray(used) : undefined;
  }

  /** The connection has ended, which completes a body of no stated length. */
  finish(): void {
    if (!this.current?.complete) this.#parser.finish();
  }
}
