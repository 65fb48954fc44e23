// What Node's `stream` has and readable-stream leaves out.
import { Duplex, finished, Readable, Writable } from 'node:stream';
import { ReadableStream, WritableStream } from '../../common/web_streams.ts';

export function duplexPair(options?: object): [Duplex, Duplex] {
  const waiting: (((error?: Error) => void) | undefined)[] = [];
  const side = (own: number): Duplex =>
    new Duplex({
      ...options,
      read() {
        const resume = waiting[own];
        waiting[own] = undefined;
        resume?.();
      },
      write(chunk, _encoding, done) {
        if (chunk.length === 0) return process.nextTick(done);
        pair[1 - own].push(chunk);
        waiting[1 - own] = done;
      },
      final(done) {
        pair[1 - own].on('end', done).push(null);
      },
    });
  const pair: [Duplex, Duplex] = [side(0), side(1)];
  return pair;
}

export function readableToWeb(source: Readable): ReadableStream {
  let cancelled = false;
  return new ReadableStream(
    {
      start(controller) {
        source.pause().on('data', (chunk) => {
          controller.enqueue(source.readableObjectMode || typeof chunk === 'string' ? chunk : new Uint8Array(chunk));
          if ((controller.desiredSize ?? 0) <= 0) source.pause();
        });
        finished(source, { writable: false }, (error) =>
          error ? controller.error(error) : cancelled || controller.close(),
        );
      },
      pull: () => void source.resume(),
      cancel(reason) {
        cancelled = true;
        source.destroy(reason);
      },
    },
    { highWaterMark: source.readableHighWaterMark },
  );
}

export function writableToWeb(sink: Writable): WritableStream {
  const settled = (act: (done: (error?: Error | null) => void) => void) =>
    new Promise<void>((resolve, reject) => act((error) => (error ? reject(error) : resolve())));
  return new WritableStream({
    start: (controller) => void finished(sink, { readable: false }, (error) => error && controller.error(error)),
    write: (chunk) => (sink.write(chunk) ? undefined : settled((done) => sink.once('drain', done))),
    close: () => settled((done) => sink.end(done)),
    abort: (reason) => void sink.destroy(reason),
  });
}

type Done = (error?: Error | null) => void;

function reading(source: ReadableStream) {
  const reader = source.getReader();
  return {
    read(this: Readable): void {
      reader.read().then(
        ({ done, value }) => this.push(done ? null : value),
        (error) => this.destroy(error),
      );
    },
    stop: (error: unknown) => reader.cancel(error),
  };
}

function writing(sink: WritableStream) {
  const writer = sink.getWriter();
  return {
    write: (chunk: unknown, _encoding: string, done: Done) => void writer.write(chunk).then(() => done(), done),
    final: (done: Done) => void writer.close().then(() => done(), done),
    stop: (error: unknown) => writer.abort(error),
  };
}

function destroying(...sides: { stop(error: unknown): Promise<void> }[]) {
  return (error: Error | null, done: Done) =>
    void Promise.allSettled(sides.map((side) => side.stop(error))).then(() => done(error));
}

export function readableFromWeb(source: ReadableStream, options?: object): Readable {
  const input = reading(source);
  return new Readable({ ...options, ...input, destroy: destroying(input) });
}

export function writableFromWeb(sink: WritableStream, options?: object): Writable {
  const output = writing(sink);
  return new Writable({ ...options, ...output, destroy: destroying(output) });
}

export function duplexFromWeb(pair: { readable: ReadableStream; writable: WritableStream }, options?: object): Duplex {
  const [input, output] = [reading(pair.readable), writing(pair.writable)];
  return new Duplex({ ...options, ...input, ...output, destroy: destroying(input, output) });
}

export const duplexToWeb = (duplex: Duplex) => ({ readable: readableToWeb(duplex), writable: writableToWeb(duplex) });
