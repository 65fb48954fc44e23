// How writes and the end of a writable stream are timed on Node 12 and 14.
import type { Writable } from 'node:stream';

type Callback = (error?: Error | null) => void;

interface State {
  pendingcb: number;
  prefinished: boolean;
  /** The tick that calls back for the latest synchronous writes. */
  writeTick?: { callback: Callback; count: number };
}

type AfterWrite = (stream: Writable, state: State, finished: boolean, callback: Callback) => void;

/** Synchronous writes in a row that have the same callback share one tick. */
export function joinWriteTick(stream: Writable, state: State, callback: Callback, afterWrite: AfterWrite): void {
  if (state.writeTick?.callback === callback) {
    state.writeTick.count++;
    return;
  }
  const tick = { callback, count: 1 };
  state.writeTick = tick;
  process.nextTick(() => {
    state.writeTick = undefined;
    afterWrite(stream, state, false, () => {
      callback();
      for (let others = tick.count - 1; others > 0; others--) {
        state.pendingcb--;
        callback();
      }
    });
  });
}

/** `_final` starts on a tick, and 'finish' follows its callback at once. */
export function queueFinal(
  stream: Writable,
  state: State,
  fail: (stream: Writable, error: Error) => void,
  finishIfDone: (stream: Writable, state: State) => void,
): void {
  const finalized: Callback = (error) => {
    state.pendingcb--;
    if (error) return fail(stream, error);
    state.prefinished = true;
    stream.emit('prefinish');
    finishIfDone(stream, state);
  };
  state.pendingcb++;
  process.nextTick(() => stream._final(finalized));
}

/** The callback of `end` is the last listener for 'finish' and the first for 'error', but does not handle the error. */
export function awaitFinish(stream: Writable, callback: Callback): void {
  const settle = (...failure: [Error?]): void => {
    stream.off('finish', settle).off('error', settle);
    callback(...failure);
    if (failure.length > 0 && stream.listenerCount('error') === 0) stream.emit('error', failure[0]);
  };
  stream.on('finish', settle).prependListener('error', settle);
}
