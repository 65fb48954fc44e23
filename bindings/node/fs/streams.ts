// File streams. They call the public fs functions, so that a package which patches those sees the calls.

import { rules } from 'native:host';
import { conform } from 'native:surface';
import defaultFs from 'node:fs';
import { finished, Readable, Writable } from 'node:stream';
import { codedError, outOfRange, validateInteger } from '../../common/coded_errors.ts';
import { callable } from '../callable.ts';
import { toOptions, toPath } from './arguments.ts';

type Done = (error?: Error | null) => void;
type Handle = import('node:fs/promises').FileHandle & NodeJS.EventEmitter;

interface StreamOptions {
  fd?: number | Handle | null;
  fs?: typeof defaultFs;
  flags?: string;
  mode?: number;
  start?: number;
  end?: number;
  autoClose?: boolean;
  flush?: boolean;
  encoding?: BufferEncoding;
}

const internals = Symbol('internals');

/** What the two kinds of stream share. */
type FileStream = (Readable | Writable) & {
  fd: number | null;
  path?: string;
  flags?: string;
  mode?: number;
  start?: number;
  pos?: number;
  [internals]: {
    fs: typeof defaultFs;
    handle?: Handle;
    flush?: boolean;
    busy: boolean;
    /** The closing that waits for a read or write under way. */
    whenIdle?: Done;
  };
};

function adopt(stream: FileStream, path: unknown, options: StreamOptions, flags: string): object {
  const handle = typeof options.fd === 'object' && options.fd ? options.fd : undefined;
  stream[internals] = { fs: options.fs ?? defaultFs, handle, flush: options.flush, busy: false };
  stream.fd = handle?.fd ?? (options.fd as number | undefined) ?? null;
  handle?.on('close', () => stream.destroy());
  if (stream.fd === null)
    Object.assign(stream, { path: toPath(path), flags: options.flags ?? flags, mode: options.mode ?? 0o666 });
  if (options.start !== undefined) validateInteger(options.start, 'start', 0);
  stream.start = stream.pos = options.start;
  return { ...options, autoDestroy: options.autoClose ?? true };
}

function openStream(stream: FileStream, done: Done): void {
  if (stream.fd !== null) return done();
  stream[internals].fs.open(stream.path as string, stream.flags, stream.mode, (error, fd) => {
    if (error) return done(error);
    stream.fd = fd;
    done();
    stream.emit('open', fd);
    stream.emit('ready');
    if (rules.finalTakesTick && !(stream instanceof Writable)) stream.read();
  });
}

/** Streams before Node 15 know nothing of `_construct`, so reads, writes and closing wait for `open` themselves. */
function openOlderStream(stream: FileStream, options: StreamOptions): void {
  if (!rules.finalTakesTick) return;
  const older = require('./older_streams.ts') as typeof import('./older_streams.ts');
  older.closeByHand(stream, options);
  if (stream.fd === null) openStream(stream, (error) => older.afterOpen(stream, error));
}

function closeStream(stream: FileStream, cause: Error | null, done: Done): void {
  const { fs, handle, flush, busy } = stream[internals];
  const { fd } = stream;
  if (busy) {
    stream[internals].whenIdle = (error) => closeStream(stream, cause ?? error ?? null, done);
    return;
  }
  if (fd === null) return done(cause);
  stream.fd = null;
  const closed: Done = (error) => done(error ?? cause);
  const close = () => (handle ? handle.close().then(() => closed(), closed) : fs.close(fd, closed));
  if (flush) fs.fsync(fd, close);
  else close();
}

/** Marks the stream busy, and gives the callback that ends the transfer. */
function transfer(stream: FileStream, next: (error: Error | null, count: number) => void): typeof next {
  const state = stream[internals];
  state.busy = true;
  return (error, count) => {
    state.busy = false;
    next(error, count);
    if (!state.busy) {
      const { whenIdle } = state;
      state.whenIdle = undefined;
      whenIdle?.(error);
    }
  };
}

class FileReader extends Readable {
  declare fd: number | null;
  declare pos?: number;
  declare end: number;
  declare bytesRead: number;
  declare [internals]: FileStream[typeof internals];

  get pending(): boolean {
    return this.fd === null;
  }

  override _construct(done: Done): void {
    openStream(this, done);
  }

  override _read(wanted: number): void {
    if (this.pending) return void this.once('open', () => this.destroyed || this._read(wanted));
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) {
      this.push(null);
      return;
    }
    const buffer = Buffer.allocUnsafeSlow(size);
    const received = transfer(this, (error, count) => {
      if (this.destroyed) return;
      if (error) return this.destroy(error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      this.push(count === 0 ? null : buffer.subarray(0, count));
    });
    this[internals].fs.read(this.fd as number, buffer, 0, size, this.pos ?? null, received);
  }

  override _destroy(cause: Error | null, done: Done): void {
    closeStream(this, cause, done);
  }

  close(callback?: Done): void {
    if (callback) finished(this, callback);
    this.destroy();
  }
}

class FileWriter extends Writable {
  declare fd: number | null;
  declare pos?: number;
  declare bytesWritten: number;
  declare [internals]: FileStream[typeof internals];

  get pending(): boolean {
    return this.fd === null;
  }

  override _construct(done: Done): void {
    openStream(this, done);
  }

  override _write(chunk: Buffer, encoding: BufferEncoding, done: Done): void {
    if (this.pending) return void this.once('open', () => this.destroyed || this._write(chunk, encoding, done));
    const written = transfer(this, (error, count) => {
      if (error) return done(error);
      this.bytesWritten += count;
      if (this.pos !== undefined) this.pos += count;
      if (this.destroyed)
        done(codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed'));
      else if (count < chunk.length) this._write(chunk.subarray(count), encoding, done);
      else done();
    });
    this[internals].fs.write(this.fd as number, chunk, 0, chunk.length, this.pos, written);
  }

  override _writev(writes: { chunk: Buffer }[], done: Done): void {
    this._write(Buffer.concat(writes.map(({ chunk }) => chunk)), 'binary', done);
  }

  override _destroy(cause: Error | null, done: Done): void {
    closeStream(this, cause, done);
  }

  close(callback?: Done): void {
    if (callback && this.closed) return process.nextTick(callback);
    if (callback) this.on('close', callback);
    this.on('finish', this.destroy);
    this.end();
  }

  destroySoon(): void {
    this.end();
  }
}

export const ReadStream = callable(FileReader, 'ReadStream', (stream, path?: unknown, given?: unknown) => {
  const options = toOptions(given) as StreamOptions;
  const settings = adopt(stream, path, options, 'r');
  stream.end = options.end ?? Number.POSITIVE_INFINITY;
  stream.bytesRead = 0;
  if (stream.end !== Number.POSITIVE_INFINITY) validateInteger(stream.end, 'end', 0);
  if ((options.start ?? 0) > stream.end) throw outOfRange('start', `<= "end" (here: ${stream.end})`, options.start);
  Reflect.apply(Readable, stream, [{ highWaterMark: 64 * 1024, ...settings }]);
  openOlderStream(stream, options);
});

export const WriteStream = callable(FileWriter, 'WriteStream', (stream, path?: unknown, given?: unknown) => {
  const options = toOptions(given) as StreamOptions;
  const settings = adopt(stream, path, options, 'w');
  stream.bytesWritten = 0;
  Reflect.apply(Writable, stream, [{ ...settings, decodeStrings: true }]);
  openOlderStream(stream, options);
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
});

conform(ReadStream, 'node:fs.ReadStream');
conform(WriteStream, 'node:fs.WriteStream');
