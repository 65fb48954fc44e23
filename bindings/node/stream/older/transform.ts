// Node 14's Transform, in which reading drives the work: a write waits until the readable side has room for its result.
import type { Transform } from 'node:stream';

type Callback = (error?: Error | null) => void;

const progress = Symbol('progress');

interface Progress {
  write?: { chunk: unknown; encoding: BufferEncoding; callback: Callback };
  isBusy?: boolean;
  /** A read found no write to work on. */
  isWanted?: boolean;
}

type OnDemand = Transform & {
  [progress]?: Progress;
  _readableState: { reading: boolean; needReadable: boolean; length: number; highWaterMark: number };
};

function progressOf(stream: OnDemand): Progress {
  stream[progress] ??= {};
  return stream[progress];
}

function readIfRoom(stream: OnDemand, regardless?: boolean): void {
  const { needReadable, length, highWaterMark } = stream._readableState;
  if (regardless || needReadable || length < highWaterMark) stream._read(highWaterMark);
}

function afterTransform(stream: OnDemand, error: Error | null | undefined, output: unknown): void {
  const own = progressOf(stream);
  const { write } = own;
  Object.assign(own, { write: undefined, isBusy: false });
  if (!write) return void stream.emit('error', require('../errors.ts').codes.ERR_MULTIPLE_CALLBACK());
  if (output != null) stream.push(output);
  write.callback(error);
  stream._readableState.reading = false;
  readIfRoom(stream);
}

export function transformOnDemand(prototype: OnDemand): void {
  const { push } = prototype;
  Reflect.deleteProperty(prototype, '_final');
  prototype.push = function (this: OnDemand, chunk, encoding) {
    progressOf(this).isWanted = false;
    return push.call(this, chunk, encoding);
  };
  prototype._write = function (this: OnDemand, chunk, encoding, callback) {
    const own = progressOf(this);
    own.write = { chunk, encoding, callback };
    if (!own.isBusy) readIfRoom(this, own.isWanted);
  };
  prototype._read = function (this: OnDemand) {
    const own = progressOf(this);
    if (!own.write || own.isBusy) {
      own.isWanted = true;
      return;
    }
    own.isBusy = true;
    this._transform(own.write.chunk, own.write.encoding, (error, output) => afterTransform(this, error, output));
  };
}
