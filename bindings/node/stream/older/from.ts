// `Readable.from` on Node 12 and 14, where each item costs two awaits, even that of an array.
import type { Readable as Stream } from 'node:stream';
import { codedError, invalidArgType } from '../../../common/coded_errors.ts';

type Source = Partial<AsyncIterable<unknown> & Iterable<unknown>>;

export function from(Readable: typeof Stream, source: Source, options?: object): Stream {
  const isWhole = typeof source === 'string' || source instanceof Buffer;
  if (isWhole) {
    const whole: Stream = new Readable({ objectMode: true, ...options });
    whole._read = () => {
      whole.push(source);
      whole.push(null);
    };
    return whole;
  }
  const open = source?.[Symbol.asyncIterator] ?? source?.[Symbol.iterator];
  if (!open) throw invalidArgType('iterable', ['Iterable'], source);
  const items = (open as () => AsyncIterator<unknown>).call(source);
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  let isFetching = false;
  let isSuspended = false;

  async function release(): Promise<void> {
    if (typeof items.return === 'function') await (await items.return()).value;
  }

  async function fetchItems(): Promise<void> {
    try {
      for (isFetching = true; isFetching; ) {
        isSuspended = false;
        const step = await items.next();
        isSuspended = !step.done;
        if (step.done) return void stream.push(null);
        if (stream.destroyed) return await release();
        const item = await step.value;
        if (item === null) throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
        isFetching = stream.push(item);
      }
    } catch (error) {
      stream.destroy(error as Error);
    }
  }

  stream._read = () => void (isFetching || fetchItems());
  stream._destroy = (cause, done) => {
    if (!isSuspended) return done(cause);
    isSuspended = false;
    const after = (error?: unknown) => process.nextTick(done, cause || error || cause);
    release().then(after, after);
  };
  return stream;
}
