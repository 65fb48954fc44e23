// A worker's standard streams. The writing side sends one batch at a time, and holds the rest until the reading side
// asks for more, which is why a worker's output can come after its later messages.
import { rules } from 'native:host';
import { chargeFirstFlush } from 'native:threads';
import { Readable, Writable } from 'node:stream';
import type { Chunk, Control } from './control.ts';

let hasFlushed = false;

export class Sender extends Writable {
  readonly #control: Control;
  readonly #fd: number;
  #sent?: () => void;

  constructor(control: Control, fd: number) {
    super({ decodeStrings: false });
    this.#control = control;
    this.#fd = fd;
  }

  override _writev(batch: { chunk: string | Uint8Array; encoding: BufferEncoding }[], done: () => void): void {
    const chunks = batch.map(({ chunk, encoding }): Chunk => {
      if (typeof chunk !== 'string') return [...chunk];
      return encoding === 'utf8' ? chunk : [...Buffer.from(chunk, encoding)];
    });
    this.#control.send({ kind: 'data', fd: this.#fd, chunks });
    if (rules.workerFlushesOutput && Reflect.get(process, '_exiting')) {
      done();
      return;
    }
    this.#sent = done;
    this.#control.await(1);
  }

  override _write(chunk: string | Uint8Array, encoding: BufferEncoding, done: () => void): void {
    this._writev([{ chunk, encoding }], done);
  }

  override _final(done: () => void): void {
    this.#control.send({ kind: 'data', fd: this.#fd, chunks: [null] });
    done();
  }

  static goOn(sender: Sender | null | undefined): void {
    if (!sender) return;
    const sent = sender.#sent;
    if (!sent) return;
    sender.#sent = undefined;
    if (!hasFlushed) chargeFirstFlush();
    hasFlushed = true;
    sent();
    sender.#control.await(-1);
  }
}

/** One that `holdsLoop` keeps the loop alive from its first read to its end. */
export function openReceiver(control: Control, fd: number, holdsLoop: boolean): Readable {
  let waits = false;
  return new Readable({
    read() {
      if (holdsLoop && !waits) control.await(1);
      waits = holdsLoop;
      control.send({ kind: 'wanted', fd });
    },
  }).on('end', () => waits && control.await(-1));
}

export function receiveChunks(receiver: Readable, chunks: Chunk[]): void {
  for (const chunk of chunks) receiver.push(Array.isArray(chunk) ? Buffer.from(chunk) : chunk);
}
