// The zlib streams. Each chunk written, and each buffer of output filled, is a trip to the pool.
import { rules } from 'native:host';
import * as native from 'native:zlib';
import { finished, Transform } from 'node:stream';
import { toBuffer } from '../bytes.ts';
import { constants, errorOf, type Format, type Options, openCodec } from './codec.ts';

type Done = (error?: Error | null) => void;

/** The empty chunks by which `flush` takes its turn among the writes. */
const flushRequests = new WeakMap<Uint8Array, number>();

export class Zlib extends Transform {
  bytesWritten = 0;
  readonly #format: Format;
  #codec: native.Codec;
  readonly #options: Options;
  /** What is left of the current output buffer. */
  #room: number;

  constructor(format: Format, options: Options = {}) {
    super({ autoDestroy: !rules.legacyStreams, ...options, flush: undefined });
    if (rules.legacyStreams && !rules.zlibEndsWithoutClose) this.once('end', () => this.close());
    this.#format = format;
    this.#codec = openCodec(format, options);
    this.#options = options;
    this.#room = this._chunkSize;
  }

  /** Packages tell by these two whether the stream is still open. */
  get _handle(): object | null {
    return this.destroyed ? null : this.#codec;
  }
  get _closed(): boolean {
    return this.destroyed;
  }

  get _level(): number {
    return this.#options.level ?? constants.Z_DEFAULT_COMPRESSION;
  }
  get _chunkSize(): number {
    return this.#options.chunkSize ?? constants.Z_DEFAULT_CHUNK;
  }

  override _transform(chunk: Uint8Array, _encoding: string, done: Done): void {
    const { flush = constants.Z_NO_FLUSH, finishFlush = constants.Z_FINISH } = this.#options;
    const { ending, length } = (this as unknown as { _writableState: { ending: boolean; length: number } })
      ._writableState;
    native.setInput(this.#codec, chunk);
    this.#advance(
      ending && length === chunk.length ? finishFlush : (flushRequests.get(chunk) ?? flush),
      chunk.length,
      done,
    );
  }

  override _flush(done: Done): void {
    this._transform(new Uint8Array(), '', done);
  }

  // The last output follows `finish`, and does not hold it up.
  override _final(done: Done): void {
    done();
  }

  flush(...args: unknown[]): void {
    const callback = args.find((argument) => typeof argument === 'function') as (() => void) | undefined;
    if (this.writable) {
      const request = toBuffer(new Uint8Array());
      flushRequests.set(request, typeof args[0] === 'number' ? args[0] : constants.Z_FULL_FLUSH);
      this.write(request, callback);
    } else if (callback) {
      if (this.writableFinished) process.nextTick(callback);
      else this.once('end', callback);
    }
  }

  reset(): void {
    this.#codec = openCodec(this.#format, this.#options);
  }

  close(callback?: Done): void {
    if (callback && rules.legacyStreams) process.nextTick(callback);
    else if (callback) finished(this, callback);
    this.destroy();
  }

  #advance(flush: number, unreadBefore: number, done: Done): void {
    native.step(this.#codec, flush, this.#room, (progress) => {
      if (this.destroyed) return done();
      const [output, , unread] = progress;
      const isFull = output.length === this.#room;
      const error = errorOf(progress, flush, isFull);
      if (error) return void (rules.legacyStreams ? this.emit('error', error) : this.destroy(error));

      this.#room = isFull ? this._chunkSize : this.#room - output.length;
      this.bytesWritten += unreadBefore - unread;
      if (output.length > 0) this.push(toBuffer(output));
      if (isFull && !this.destroyed) return this.#advance(flush, unread, done);
      // Input left over follows the end of the compressed data.
      if (unread > 0) this.push(null);
      done();
    });
  }
}

// These releases do without a `final`, which would cost a tick there.
if (rules.finalTakesTick) Reflect.deleteProperty(Zlib.prototype, '_final');

export function convert(
  stream: Zlib,
  input: Uint8Array,
  callback: (error: Error | null, result?: Buffer) => void,
): void {
  const chunks: Buffer[] = [];
  const finish = () => {
    stream.close();
    callback(null, Buffer.concat(chunks));
  };
  stream.on('data', (chunk) => chunks.push(chunk));
  stream.on('error', (error) => {
    stream.off('end', finish);
    callback(error);
  });
  stream.on('end', finish).end(toBuffer(input));
}
