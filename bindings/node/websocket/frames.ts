// The frames of a WebSocket, as a client sees them: https://www.rfc-editor.org/rfc/rfc6455#section-5.
import { joinBytes } from '../bytes.ts';

export const opcodes = { continuation: 0, text: 1, binary: 2, close: 8, ping: 9, pong: 10 } as const;

export interface Frame {
  opcode: number;
  payload: Uint8Array;
}

const final = 0x80;
const masked = 0x80;
const reservedBits = 0x70;
const longestControl = 125;

/** The mask is zero, which changes no byte. It exists to protect proxies from a page's scripts. */
export function encodeFrame({ opcode, payload }: Frame): Uint8Array {
  const extra = payload.length <= longestControl ? 0 : payload.length < 2 ** 16 ? 2 : 8;
  const head = new DataView(new ArrayBuffer(6 + extra));
  head.setUint8(0, final | opcode);
  head.setUint8(1, masked | (extra === 0 ? payload.length : extra === 2 ? 126 : 127));
  if (extra === 2) head.setUint16(2, payload.length);
  if (extra === 8) head.setBigUint64(2, BigInt(payload.length));
  return joinBytes([new Uint8Array(head.buffer), payload]);
}

/** Puts fragments together. It throws at whatever breaks the protocol. */
export class FrameReader {
  #chunks: Uint8Array[] = [];
  #size = 0;
  #needed = 2;
  #fragments: Frame[] = [];

  *read(chunk: Uint8Array): Generator<Frame> {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    while (this.#size >= this.#needed) {
      const bytes = this.#chunks.length === 1 ? this.#chunks[0] : joinBytes(this.#chunks);
      this.#chunks = [bytes];
      const short = bytes[1] & ~masked;
      const start = short === 127 ? 10 : short === 126 ? 4 : 2;
      this.#needed = start;
      if (bytes.length < start) return;
      const view = new DataView(bytes.buffer, bytes.byteOffset);
      this.#needed += start === 2 ? short : start === 4 ? view.getUint16(2) : Number(view.getBigUint64(2));
      if (bytes[0] & reservedBits || bytes[1] & masked) throw new Error('Invalid frame');
      if (bytes.length < this.#needed) return;

      const frame = { opcode: bytes[0] & 0xf, payload: bytes.subarray(start, this.#needed) };
      this.#chunks = [bytes.subarray(this.#needed)];
      this.#size -= this.#needed;
      this.#needed = 2;
      const whole = this.#join(frame, (bytes[0] & final) !== 0);
      if (whole) yield whole;
    }
  }

  #join(frame: Frame, isLast: boolean): Frame | undefined {
    if (!Object.values<number>(opcodes).includes(frame.opcode)) throw new Error('Invalid opcode received');
    if (frame.opcode >= opcodes.close) {
      if (!isLast || frame.payload.length > longestControl) throw new Error('Invalid control frame');
      return frame;
    }
    if ((frame.opcode === opcodes.continuation) !== this.#fragments.length > 0) throw new Error('Unexpected fragment');
    this.#fragments.push(frame);
    if (!isLast) return undefined;
    const fragments = this.#fragments.splice(0);
    return { opcode: fragments[0].opcode, payload: joinBytes(fragments.map(({ payload }) => payload)) };
  }
}
