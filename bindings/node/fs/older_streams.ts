// Up to Node 14 a file stream sees to its own closing, which later releases leave to the stream that it extends.
import { rules } from 'native:host';
import { type Readable, Writable } from 'node:stream';

type Done = (error?: Error | null) => void;
type State = { autoDestroy: boolean; emitClose: boolean };
type FileStream = (Readable | Writable) & {
  fd: number | null;
  autoClose?: boolean;
  _readableState?: State;
  _writableState?: State;
};

const whenOpen = (stream: FileStream, act: () => void): void =>
  void (stream.fd === null ? stream.once('open', act) : act());

export function closeByHand(stream: FileStream, options: { autoClose?: boolean; emitClose?: boolean }): void {
  const state = (stream._writableState ?? stream._readableState) as State;
  const writes = stream instanceof Writable;
  const closeFile = stream._destroy;
  stream.autoClose = options.autoClose ?? true;
  state.autoDestroy &&= writes && !rules.legacyStreams;
  if (rules.legacyStreams) state.emitClose = false;

  const own = {
    // A file that never opens is never closed.
    _destroy: (cause: Error | null, done: Done) =>
      whenOpen(stream, () =>
        closeFile.call(stream, cause, (error) => {
          done(error);
          if (rules.legacyStreams && !error) stream.emit('close');
        }),
      ),
    _final(done: Done): void {
      const finish = (): void => {
        if (rules.legacyStreams && stream.autoClose) stream.destroy();
        done();
      };
      if (rules.fileFinishesBeforeOpen) finish();
      else whenOpen(stream, finish);
    },
  };
  Object.defineProperty(stream, '_destroy', { value: own._destroy, writable: true, configurable: true });
  if (!writes) stream.on('end', () => stream.autoClose && stream.destroy());
  else if (!stream._final)
    Object.defineProperty(stream, '_final', { value: own._final, writable: true, configurable: true });
}

export function afterOpen(stream: FileStream, error?: Error | null): void {
  if (!error) return;
  if (stream.autoClose) stream.destroy();
  stream.emit('error', error);
}
