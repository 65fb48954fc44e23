// Blob and File, held in memory: https://w3c.github.io/FileAPI/.
import { decodeUtf8, encodeUtf8 } from 'native:engine';
import { inBrowser } from './host_kind.ts';
import { inspectAs, tagClasses } from './properties.ts';

type Part = string | Blob | ArrayBufferView | ArrayBufferLike;
interface BlobOptions {
  type?: string;
  lastModified?: number;
}

/** Gives the contents of a blob, without copying them. */
export let bytesOf: (blob: Blob) => Uint8Array<ArrayBuffer>;

function partBytes(part: Part): Uint8Array {
  if (part instanceof Blob) return bytesOf(part);
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  return part instanceof ArrayBuffer ? new Uint8Array(part) : encodeUtf8(`${part}`);
}

/** A browser reads a blob in another process, and a task brings the result. */
function readInTask<T>(result: () => T): Promise<T> {
  const { awaitReply } = require('native:web') as typeof import('native:web');
  return new Promise((resolve) => awaitReply('blob', () => resolve(result())));
}

export class Blob {
  readonly #bytes: Uint8Array<ArrayBuffer>;
  readonly #type: string;
  readonly #partCount: number;

  constructor(parts: Iterable<Part> = [], options?: BlobOptions) {
    if (typeof parts !== 'object') throw new TypeError('The "sources" argument must be a sequence');
    const pieces = [...parts].map(partBytes);
    this.#bytes = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    this.#partCount = pieces.length;
    let at = 0;
    for (const piece of pieces) {
      this.#bytes.set(piece, at);
      at += piece.length;
    }
    const type = `${options?.type ?? ''}`;
    this.#type = /[^ -~]/.test(type) ? '' : type.toLowerCase();
  }

  static {
    bytesOf = (blob) => blob.#bytes;
  }

  get size(): number {
    return this.#bytes.length;
  }
  get type(): string {
    return this.#type;
  }

  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  // Node takes a job for each part, and one more to find their end.
  arrayBuffer(): Promise<ArrayBuffer> {
    if (inBrowser) return readInTask(() => this.#bytes.slice().buffer);
    return new Promise((resolve) => {
      const read = (left: number) =>
        left > 0 ? queueMicrotask(() => read(left - 1)) : resolve(this.#bytes.slice().buffer);
      read(this.#partCount && this.#partCount + 1);
    });
  }

  bytes(): Promise<Uint8Array> {
    if (inBrowser) return readInTask(() => this.#bytes.slice());
    return this.arrayBuffer().then((buffer) => new Uint8Array(buffer));
  }

  text(): Promise<string> {
    const decode = () => decodeUtf8(this.#bytes).replace(/^\ufeff/, '');
    return inBrowser ? readInTask(decode) : this.arrayBuffer().then(decode);
  }

  stream(): unknown {
    const { ReadableStream } = require('./web_streams.ts') as typeof import('./web_streams.ts');
    return new ReadableStream({
      type: 'bytes',
      start: (controller) => {
        if (this.size > 0) controller.enqueue(this.#bytes.slice());
        controller.close();
      },
    });
  }

  // A blob never changes, so its clone is all of it.
  [Symbol.for('phaseloop.clone')](): Blob {
    return this.slice(0, this.size, this.#type);
  }
}

export class File extends Blob {
  readonly #name: string;
  readonly #lastModified: number;

  constructor(parts: Iterable<Part>, name: string, options?: BlobOptions) {
    super(parts, options);
    this.#name = `${name}`;
    this.#lastModified = Number(options?.lastModified ?? Date.now()) || 0;
  }

  get name(): string {
    return this.#name;
  }
  get lastModified(): number {
    return this.#lastModified;
  }
}

tagClasses(Blob, File);
inspectAs(Blob, ['size', 'type']);
inspectAs(File, ['size', 'type', 'name', 'lastModified']);
