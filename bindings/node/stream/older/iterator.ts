// `for await` over a stream on Node 12 to 16, where a stream that is destroyed with no error just ends the loop.
import type { Readable } from 'node:stream';

type Failure = Error & { code?: string };
type Source = Readable & {
  _readableState: Record<'autoDestroy' | 'endEmitted' | 'errorEmitted' | 'closeEmitted', boolean> & {
    errored: unknown;
  };
};

/** Node 12's `return`, which waits for the stream to close. */
export function abandon(
  stream: Source,
  watchEnd: (stream: Readable, callback: (error?: Failure) => void) => void,
  resolve: (result: IteratorResult<unknown>) => void,
  reject: (error: unknown) => void,
): void {
  const settle = (error?: Failure): void =>
    error && error.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? reject(error) : resolve({ value: undefined, done: true });
  if (stream.destroyed || stream._readableState.endEmitted) return settle();
  watchEnd(stream, settle);
  stream.destroy();
}

export async function* iterate(
  stream: Source,
  options: { destroyOnReturn?: boolean; destroyOnError?: boolean } | undefined,
  destroy: (stream: Readable, error: unknown) => void,
): AsyncGenerator<unknown> {
  const state = stream._readableState;
  let failure = state.errored;
  let wake: (() => void) | undefined;
  stream.on('error', (error) => {
    failure = error;
    wake?.();
  });
  for (const event of ['readable', 'end', 'close']) stream.on(event, () => wake?.());

  let destroys = options?.destroyOnReturn !== false;
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (state.errorEmitted) throw failure;
      else if (state.endEmitted || state.closeEmitted) return;
      else await new Promise<void>((resolve) => (wake = resolve));
    }
  } catch (error) {
    destroys = false;
    if (options?.destroyOnError !== false) destroy(stream, error);
    throw error;
  } finally {
    if (destroys && (state.autoDestroy || !state.endEmitted)) destroy(stream, null);
  }
}
