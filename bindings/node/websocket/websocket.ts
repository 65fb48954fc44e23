// The WebSocket client: https://websockets.spec.whatwg.org/#the-websocket-interface.
import { rules } from 'native:host';
import { AbortController } from '../../common/abort.ts';
import { Blob, bytesOf } from '../../common/blob.ts';
import { DOMException } from '../../common/dom_exception.ts';
import { Event, MessageEvent } from '../../common/event.ts';
import { defineEventHandler, EventTarget, fire } from '../../common/event_target.ts';
import { Headers } from '../../common/fetch/headers.ts';
import { tagClasses } from '../../common/properties.ts';
import { TextDecoder } from '../../common/text_coding.ts';
import { unsupported } from '../../common/unsupported.ts';
import { URL } from '../../common/url.ts';
import { joinBytes, toBytes } from '../bytes.ts';
import type { Socket } from '../net/socket.ts';
import { CloseEvent, ErrorEvent } from './events.ts';
import { encodeFrame, type Frame, FrameReader, opcodes } from './frames.ts';
import type { Connection } from './handshake.ts';

interface Init {
  protocols?: string | string[];
  headers?: Record<string, string>;
  dispatcher?: object;
}

const states = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 } as const;
const codes = { normal: 1000, none: 1005, abnormal: 1006 } as const;
const longestReason = 123;
const decoder = new TextDecoder('utf-8', { fatal: true });

function parseAddress(address: unknown): URL {
  if (!URL.canParse(`${address}`)) throw new DOMException('TypeError: Invalid URL', 'SyntaxError');
  const url = new URL(`${address}`.replace(/^\s*http/i, 'ws'));
  if (!/^wss?:$/.test(url.protocol)) throw new DOMException('expected a ws: or wss: url', 'SyntaxError');
  if (url.href.includes('#')) throw new DOMException('hash', 'SyntaxError');
  if (url.protocol === 'wss:') throw unsupported('WebSocket', { where: ' with a wss URL' });
  return url;
}

function parseProtocols(given: string | Iterable<string> = []): string[] {
  const protocols = typeof given === 'string' ? [given] : [...given].map(String);
  const areDistinct = new Set(protocols.map((name) => name.toLowerCase())).size === protocols.length;
  if (areDistinct && protocols.every((name) => /^[\w!#$%&'*+.^`|~-]+$/.test(name))) return protocols;
  throw new DOMException('Invalid Sec-WebSocket-Protocol value', 'SyntaxError');
}

function frameFor(data: unknown): Frame {
  if (data instanceof ArrayBuffer) return { opcode: opcodes.binary, payload: new Uint8Array(data) };
  if (ArrayBuffer.isView(data)) return { opcode: opcodes.binary, payload: toBytes(data) };
  if (data instanceof Blob) return { opcode: opcodes.binary, payload: bytesOf(data) };
  return { opcode: opcodes.text, payload: toBytes(`${data}`) };
}

const closePayload = (code: number | undefined, reason = ''): Uint8Array =>
  code === undefined ? new Uint8Array() : joinBytes([Uint8Array.of(code >> 8, code), toBytes(reason)]);

export class WebSocket extends EventTarget {
  readonly #url: URL;
  readonly #opening = new AbortController();
  readonly #reader = new FrameReader();
  #state: number = states.CONNECTING;
  #socket?: Socket;
  #protocol = '';
  #binaryType = 'blob';
  #buffered = 0;
  #failed = false;
  #sentClose = false;
  #receivedClose?: { code: number; reason: string };

  constructor(address: unknown, given?: string | string[] | Init) {
    super();
    const init = (
      typeof given === 'object' && !(Symbol.iterator in (given ?? {})) ? (given ?? {}) : { protocols: given }
    ) as Init;
    if (init.dispatcher) throw unsupported('WebSocket', { where: ' with a dispatcher' });
    this.#url = parseAddress(address);
    const protocols = parseProtocols(init.protocols);
    const { connect } = require('./handshake.ts') as typeof import('./handshake.ts');
    connect(this.#url, protocols, Object.fromEntries(new Headers(init.headers)), this.#opening.signal as never).then(
      (connection) => this.#open(connection),
      (error) => this.#fail(error),
    );
  }

  get url(): string {
    return this.#url.href;
  }
  get readyState(): number {
    return this.#state;
  }
  get bufferedAmount(): number {
    return this.#buffered;
  }
  get protocol(): string {
    return this.#protocol;
  }
  get extensions(): string {
    return '';
  }
  get binaryType(): string {
    return this.#binaryType;
  }
  set binaryType(type: string) {
    this.#binaryType = type === 'arraybuffer' ? type : 'blob';
  }

  send(data: unknown): void {
    if (this.#state === states.CONNECTING) throw new DOMException('Sent before connected.', 'InvalidStateError');
    if (this.#state !== states.OPEN) return;
    const frame = frameFor(data);
    this.#buffered += frame.payload.length;
    this.#socket?.write(encodeFrame(frame), () => {
      this.#buffered -= frame.payload.length;
    });
  }

  close(code?: number, reason?: string): void {
    if (code !== undefined && code !== codes.normal && !(code >= 3000 && code <= 4999)) {
      throw new DOMException('invalid code', 'InvalidAccessError');
    }
    const { length } = toBytes(`${reason ?? ''}`);
    if (length > longestReason) {
      throw new DOMException(`Reason must be less than 123 bytes; received ${length}`, 'SyntaxError');
    }
    if (this.#state === states.OPEN) this.#sendClose(closePayload(code ?? (reason ? codes.normal : undefined), reason));
    if (this.#state !== states.CONNECTING) return;
    this.#fail(new Error('Connection was closed before it was established.'));
    this.#state = states.CLOSING;
  }

  #open({ socket, protocol }: Connection): void {
    if (this.#failed) return void socket.destroy();
    this.#socket = socket;
    this.#protocol = protocol;
    this.#state = states.OPEN;
    socket.on('data', (chunk: Uint8Array) => this.#read(chunk)).on('close', () => this.#closed());
    fire(this, new Event('open'));
  }

  #read(chunk: Uint8Array): void {
    try {
      for (const frame of this.#reader.read(chunk)) this.#take(frame);
    } catch (error) {
      this.#fail(error as Error);
    }
  }

  #take({ opcode, payload }: Frame): void {
    if (this.#receivedClose) return;
    if (opcode === opcodes.close) {
      const code = payload.length >= 2 ? (payload[0] << 8) | payload[1] : undefined;
      this.#receivedClose = { code: code ?? codes.none, reason: decoder.decode(payload.subarray(2)) };
      if (!this.#sentClose) this.#sendClose(closePayload(code));
    } else if (opcode === opcodes.ping) {
      this.#socket?.write(encodeFrame({ opcode: opcodes.pong, payload }));
    } else if (opcode !== opcodes.pong && this.#state === states.OPEN) {
      const binary = () => (this.#binaryType === 'blob' ? new Blob([payload]) : Uint8Array.from(payload).buffer);
      const data = opcode === opcodes.text ? decoder.decode(payload) : binary();
      fire(this, new MessageEvent('message', { data, origin: this.#url.origin }));
    }
  }

  #sendClose(payload: Uint8Array): void {
    this.#sentClose = true;
    this.#state = states.CLOSING;
    this.#socket?.write(encodeFrame({ opcode: opcodes.close, payload }));
  }

  #fail(error: Error): void {
    if (this.#failed) return;
    this.#failed = true;
    if (this.#socket) {
      this.#socket.destroy();
    } else {
      this.#opening.abort();
      this.#state = states.CLOSED;
    }
    if (!rules.websocketErrorAtClose) fire(this, new ErrorEvent(error));
    if (!this.#socket) this.#closed();
  }

  #closed(): void {
    this.#state = states.CLOSED;
    if (rules.websocketErrorAtClose && !this.#receivedClose) fire(this, new ErrorEvent(new TypeError('')));
    const { code = codes.abnormal, reason = '' } = this.#receivedClose ?? {};
    fire(this, new CloseEvent('close', { code, reason, wasClean: this.#receivedClose !== undefined }));
  }
}

for (const [name, value] of Object.entries(states)) {
  for (const owner of [WebSocket, WebSocket.prototype]) Object.defineProperty(owner, name, { value, enumerable: true });
}
for (const type of ['open', 'message', 'error', 'close']) defineEventHandler(WebSocket.prototype, type);
tagClasses(WebSocket);
