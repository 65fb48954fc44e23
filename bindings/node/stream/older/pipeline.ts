// `pipeline` and `finished` on Node 14 and 16. A pipeline watches each stream once, and counts them off as they end.
import { rules } from 'native:host';
import { once as onceEvent } from 'node:events';
import type { Duplex } from 'node:stream';
import { codedError } from '../../../common/coded_errors.ts';
import { once } from '../support.ts';

type Failure = Error & { code?: string };
type Finish = (error?: Failure) => void;
type Side = Partial<Record<'closed' | 'errorEmitted' | 'ended' | 'endEmitted' | 'finished' | 'errored', unknown>>;
type Member = Duplex & { _readableState?: Side; _writableState?: Side; req?: object; aborted?: boolean };
type WatchEnd = (stream: Member, sides: { readable: boolean; writable: boolean }, callback: Finish) => void;

/** Whether `finished` has no event left to wait for. It then reports success, however the stream ended. */
export function isOver(stream: Member, readable: boolean, writable: boolean, willEmitClose: boolean): boolean {
  const { _readableState: input, _writableState: output } = stream;
  if ([input, output].some((side) => side?.closed || side?.errorEmitted)) return true;
  if (input && stream.req && stream.aborted) return true;
  if (!input && !output && (stream as { _closed?: boolean })._closed) return true;
  const awaitsClose = willEmitClose && (input || output) && !rules.finalTakesTick;
  return Boolean(!awaitsClose && (!writable || output?.finished) && (!readable || input?.endEmitted));
}

/** Calls `finish` once for the stream, and gives the function that tears it down. */
export function watch(
  stream: Member,
  { reading, writing }: { reading: boolean; writing: boolean },
  finish: Finish,
  watchEnd: WatchEnd,
  destroy: (stream: Member, error?: Failure) => void,
): Finish {
  const report = once(((error?: Failure) => {
    const input = stream._readableState;
    // From Node 15, a last stream whose output is empty and has ended is read to its end first.
    const hasRest = !error && !reading && !rules.finalTakesTick && input?.ended && stream.readableLength === 0;
    if (!hasRest || input.errored) return finish(error);
    stream.read(0);
    watch(stream, { reading: true, writing }, finish, watchEnd, destroy);
  }) as () => void) as Finish;
  let isDone = false;
  stream.on('close', () => {
    isDone = true;
  });
  watchEnd(stream, { readable: reading, writable: writing }, (error) => {
    isDone = !error;
    const input = reading ? stream._readableState : undefined;
    const mayStillEnd = error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && input?.ended && !input.errored;
    if (mayStillEnd) stream.once('end', report).once('error', report);
    else report(error);
  });
  return (error) => {
    if (isDone) return;
    isDone = true;
    destroy(stream, error);
    report(error ?? codedError(Error, 'ERR_STREAM_DESTROYED', 'Cannot call pipe after a stream was destroyed'));
  };
}

/** Unlike `pipe`, a pipeline also ends standard output. */
export function connect(source: Member, sink: Member & { _isStdio?: boolean }, end: boolean): void {
  source.pipe(sink, { end });
  if (sink._isStdio) source.on('end', () => sink.end());
}

/** Node 14 feeds an iterable into a stream without waiting for that to finish. */
export async function pump(source: AsyncIterable<unknown>, sink: Member, finish: Finish): Promise<void> {
  let failure: Failure | undefined;
  try {
    if (sink.writableNeedDrain) await onceEvent(sink, 'drain');
    for await (const chunk of source) {
      if (sink.write(chunk)) continue;
      if (sink.destroyed) return;
      await onceEvent(sink, 'drain');
    }
    sink.end();
  } catch (error) {
    failure = error as Failure;
  } finally {
    finish(failure);
  }
}
