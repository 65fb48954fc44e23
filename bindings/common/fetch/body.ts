// The body of a request or a response: https://fetch.spec.whatwg.org/#body-mixin. Web streams are loaded only for a
// script that touches one.
import { decodeUtf8, encodeUtf8 } from 'native:engine';
import type { ReadableStream } from 'web-streams-polyfill';
import { inBrowser } from '../host_kind.ts';
import { unsupported } from '../unsupported.ts';
import type { Headers } from './headers.ts';

const blobs = () => require('../blob.ts') as typeof import('../blob.ts');
const streams = () => require('../web_streams.ts') as typeof import('../web_streams.ts');

/** Bytes that are still arriving. */
export interface Download {
  read(): Promise<{ done: boolean; value?: Uint8Array }>;
  cancel(reason?: unknown): unknown;
}

export type Content = Uint8Array | Download | ReadableStream<Uint8Array> | null;

/** Calls `done` once a body whose bytes are all there counts as read: after three jobs in Node, in a task on a page. */
function whenRead(done: () => void, fromNetwork: boolean): void {
  if (inBrowser)
    (require('native:web') as typeof import('native:web')).awaitReply(fromNetwork ? 'body' : 'own-body', done);
  else Promise.resolve().then().then().then(done);
}

const isStream = (value: unknown): value is ReadableStream<Uint8Array> =>
  typeof (value as ReadableStream | null)?.getReader === 'function';

function downloadOf(chunks: AsyncIterable<string | Uint8Array>): Download {
  const iterator = chunks[Symbol.asyncIterator]();
  return {
    async read() {
      const { done = false, value } = await iterator.next();
      return { done, value: typeof value === 'string' ? encodeUtf8(value) : value };
    },
    cancel: (reason) => iterator.return?.(reason),
  };
}

/** What a script gave as a body, and the content type that it implies. */
export function extractBody(given: unknown): [content: Content, type?: string] {
  if (given === null || given === undefined || isStream(given)) return [given ?? null];
  if (given instanceof ArrayBuffer) return [new Uint8Array(given.slice(0))];
  if (ArrayBuffer.isView(given)) return [new Uint8Array(given.buffer, given.byteOffset, given.byteLength).slice()];
  const tag = (given as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  if (tag === 'Blob' || tag === 'File') return [blobs().bytesOf(given as never), (given as { type: string }).type];
  if (tag === 'URLSearchParams') return [encodeUtf8(`${given}`), 'application/x-www-form-urlencoded;charset=UTF-8'];
  if (typeof given === 'object' && Symbol.asyncIterator in given) return [downloadOf(given as AsyncIterable<string>)];
  return [encodeUtf8(`${given}`), 'text/plain;charset=UTF-8'];
}

function toStream(content: Uint8Array | Download, onRead: () => void): ReadableStream<Uint8Array> {
  return new (streams().ReadableStream)<Uint8Array>(
    {
      async pull(controller) {
        onRead();
        const next = content instanceof Uint8Array ? { done: true, value: content.slice() } : await content.read();
        if (next.value?.length) controller.enqueue(next.value);
        if (next.done) controller.close();
      },
      cancel(reason) {
        onRead();
        if (!(content instanceof Uint8Array)) content.cancel(reason);
      },
    },
    { highWaterMark: 0 },
  );
}

async function readToEnd(download: Download): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for (let next = await download.read(); !next.done; next = await download.read()) {
    if (!(next.value instanceof Uint8Array)) throw new TypeError('Received non-Uint8Array chunk');
    chunks.push(next.value);
  }
  return blobs().bytesOf(new (blobs().Blob)(chunks));
}

const toText = (bytes: Uint8Array): string => decodeUtf8(bytes).replace(/^\ufeff/, '');

/** Takes the content out of a body, which then counts as used. */
export let takeContent: (body: Body) => Exclude<Content, ReadableStream>;
/** A second copy of the content, for `clone`. */
export let copyContent: (body: Body) => Content;
export let setContent: (body: Body, content: Content, fromNetwork?: boolean) => void;

export abstract class Body {
  #content: Content = null;
  #used = false;
  #fromNetwork = false;

  abstract get headers(): Headers;

  static {
    setContent = (body, content, fromNetwork = false) => {
      body.#content = content;
      body.#fromNetwork = fromNetwork;
    };
    takeContent = (body) => {
      const content = body.#usableContent();
      body.#used = content !== null;
      return isStream(content) ? content.getReader() : content;
    };
    copyContent = (body) => {
      const content = body.#usableContent();
      if (content === null || content instanceof Uint8Array) return content;
      const [kept, copy] = (isStream(content) ? content : toStream(content, () => {})).tee();
      body.#content = kept;
      return copy;
    };
  }

  get body(): ReadableStream<Uint8Array> | null {
    if (this.#content === null || isStream(this.#content)) return this.#content;
    this.#content = toStream(this.#content, () => {
      this.#used = true;
    });
    return this.#content;
  }

  get bodyUsed(): boolean {
    return this.#used;
  }

  arrayBuffer(): Promise<ArrayBuffer> {
    return this.#consume((bytes) => bytes.slice().buffer);
  }

  bytes(): Promise<Uint8Array> {
    return this.#consume((bytes) => bytes.slice());
  }

  blob(): Promise<unknown> {
    return this.#consume((bytes) => new (blobs().Blob)([bytes], { type: this.headers.get('content-type') ?? '' }));
  }

  text(): Promise<string> {
    return this.#consume(toText);
  }

  json(): Promise<unknown> {
    return this.#consume((bytes) => JSON.parse(toText(bytes)));
  }

  formData(): Promise<never> {
    return Promise.reject(unsupported('Body.formData'));
  }

  #usableContent(): Content {
    const isLocked = isStream(this.#content) && this.#content.locked;
    if (this.#used || isLocked) throw new TypeError('Body is unusable: Body has already been read');
    return this.#content;
  }

  #consume<T>(convert: (bytes: Uint8Array) => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const finish = (bytes: Uint8Array) => {
        try {
          resolve(convert(bytes));
        } catch (error) {
          reject(error);
        }
      };
      const content = takeContent(this);
      if (content === null) finish(new Uint8Array());
      else if (content instanceof Uint8Array) whenRead(() => finish(content), this.#fromNetwork);
      else readToEnd(content).then(finish, reject);
    });
  }
}
