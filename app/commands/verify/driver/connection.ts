// Commands and events over a WebSocket, in the form that DevTools and WebDriver BiDi share. Node 18 has no client.
import { EventEmitter } from 'node:events';
import { connect, type Socket } from 'node:net';

const FINAL = 0x80;
const TEXT = 1;
const MASKED = 0x80;
// No proxy lies between, so any mask will do, but Firefox refuses zeros.
const MASK = 0x55;
const TWO_BYTE_LENGTH = 126;
const EIGHT_BYTE_LENGTH = 127;

function frameOf(text: string): Buffer {
  const payload = Buffer.from(text).map((byte) => byte ^ MASK);
  const lengthBytes = payload.length < TWO_BYTE_LENGTH ? 0 : payload.length < 2 ** 16 ? 2 : 8;
  const head = Buffer.alloc(2 + lengthBytes + 4).fill(MASK, 2 + lengthBytes);
  head[0] = FINAL | TEXT;
  head[1] = MASKED | { 0: payload.length, 2: TWO_BYTE_LENGTH, 8: EIGHT_BYTE_LENGTH }[lengthBytes];
  if (lengthBytes === 2) head.writeUInt16BE(payload.length, 2);
  if (lengthBytes === 8) head.writeUInt32BE(payload.length, 6);
  return Buffer.concat([head, payload]);
}

/** Where the first frame's payload starts and ends, if all of it has come. */
function firstPayload(bytes: Buffer): [number, number] | undefined {
  const start = bytes[1] === EIGHT_BYTE_LENGTH ? 10 : bytes[1] === TWO_BYTE_LENGTH ? 4 : 2;
  if (bytes.length < start) return undefined;
  const end = start + (start === 10 ? bytes.readUInt32BE(6) : start === 4 ? bytes.readUInt16BE(2) : bytes[1]);
  return bytes.length < end ? undefined : [start, end];
}

interface Message {
  id?: number;
  method?: string;
  params?: object;
  sessionId?: string;
  result?: unknown;
  error?: string | { message: string };
  message?: string;
}

/** Emits each event of the browser under its own name, with its parameters and its session. */
export class Connection extends EventEmitter {
  readonly #socket: Socket;
  readonly #waiting = new Map<number, (reply: Message) => void>();
  #unread = Buffer.alloc(0);
  #fragments: Buffer[] = [];
  #isOpen = false;
  #lastId = 0;

  static open(url: string): Promise<Connection> {
    return new Promise((resolve, reject) => {
      const connection: Connection = new Connection(new URL(url), () => resolve(connection), reject);
    });
  }

  private constructor({ host, hostname, port, pathname }: URL, onOpen: () => void, onError: (error: Error) => void) {
    super();
    this.once('open', onOpen);
    this.#socket = connect(Number(port), hostname).setNoDelay(true).on('error', onError);
    this.#socket.on('data', (piece: Buffer) => this.#receive(piece));
    const key = Buffer.alloc(16).toString('base64');
    this.#socket.write(
      `GET ${pathname} HTTP/1.1\r\nHost: ${host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
        `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${key}\r\n\r\n`,
    );
  }

  send<Result = unknown>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    const id = ++this.#lastId;
    this.#socket.write(frameOf(JSON.stringify({ id, method, params, sessionId })));
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ result, error, message }) => {
        if (error) reject(new Error(`${method}: ${typeof error === 'string' ? message : error.message}`));
        else resolve(result as Result);
      });
    });
  }

  #receive(piece: Buffer): void {
    this.#unread = Buffer.concat([this.#unread, piece]);
    if (!this.#isOpen) {
      const headEnd = this.#unread.indexOf('\r\n\r\n');
      if (headEnd < 0) return;
      this.#unread = this.#unread.subarray(headEnd + 4);
      this.#isOpen = true;
      this.emit('open');
    }
    for (let payload = firstPayload(this.#unread); payload; payload = firstPayload(this.#unread)) {
      const frame = this.#unread;
      this.#unread = frame.subarray(payload[1]);
      if ((frame[0] & ~FINAL) > TEXT) continue;
      this.#fragments.push(frame.subarray(...payload));
      if (frame[0] & FINAL) this.#deliver(JSON.parse(Buffer.concat(this.#fragments.splice(0)).toString()));
    }
  }

  #deliver(message: Message): void {
    if (message.method) this.emit(message.method, message.params, message.sessionId);
    if (!message.id) return;
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
  }
}
