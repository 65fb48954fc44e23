import * as polyfill from 'web-streams-polyfill';
import { TransformStream } from 'web-streams-polyfill';
import { customInspect, defineHidden } from './properties.ts';
import { TextDecoder, TextEncoder } from './text_coding.ts';

export {
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ReadableByteStreamController,
  ReadableStream,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} from 'web-streams-polyfill';

type Fields = Record<symbol, unknown>;

// The symbols that bindings/embed/web_stream_fields.ts gives the package's fields.
const { state, controller, backpressure, owner, reads } = (polyfill as unknown as { fields: Record<string, symbol> })
  .fields;

function printAs<Instance>(
  type: { name: string; prototype: Instance },
  shown: (it: Instance & Fields) => object,
): void {
  defineHidden(
    type.prototype as object,
    customInspect,
    function (this: Instance & Fields, depth: number, options: object) {
      const { inspect } = require('./inspect.ts') as typeof import('./inspect.ts');
      return depth < 0 ? `[${type.name}]` : `${type.name} ${inspect(shown(this), { ...options, depth })}`;
    },
  );
}

printAs(polyfill.ReadableStream, (it) => ({
  locked: it.locked,
  state: it[state],
  supportsBYOB: it[controller] instanceof polyfill.ReadableByteStreamController,
}));
printAs(polyfill.WritableStream, (it) => ({ locked: it.locked, state: it[state] }));
printAs(TransformStream, (it) => ({ readable: it.readable, writable: it.writable, backpressure: it[backpressure] }));
printAs(polyfill.ReadableStreamDefaultController, () => ({}));
printAs(polyfill.ReadableStreamDefaultReader, (it) => ({
  stream: it[owner],
  readRequests: (it[reads] as unknown[]).length,
  close: it.closed,
}));
printAs(polyfill.CountQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));
printAs(polyfill.ByteLengthQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));

/** A pair of streams that converts each chunk, and once more with no chunk at the end. Empty results are dropped. */
class Converter<In, Out extends { length: number }> {
  readonly #stream: TransformStream<In, Out>;

  constructor(convert: (chunk?: In) => Out) {
    const pass = (controller: { enqueue(chunk: Out): void }, result: Out) => {
      if (result.length > 0) controller.enqueue(result);
    };
    this.#stream = new TransformStream<In, Out>({
      transform: (chunk, controller) => pass(controller, convert(chunk)),
      flush: (controller) => pass(controller, convert()),
    });
  }

  get readable() {
    return this.#stream.readable;
  }
  get writable() {
    return this.#stream.writable;
  }
}

export class TextEncoderStream extends Converter<string, Uint8Array> {
  get encoding(): string {
    return 'utf-8';
  }

  constructor() {
    const encoder = new TextEncoder();
    let held = '';
    super((chunk) => {
      const text = held + (chunk ?? '');
      // The other half of a surrogate pair may come with the next chunk.
      held = chunk !== undefined && /[\ud800-\udbff]$/.test(text) ? text.slice(-1) : '';
      return encoder.encode(text.slice(0, text.length - held.length));
    });
  }
}

export class TextDecoderStream extends Converter<Uint8Array, string> {
  readonly #decoder: TextDecoder;

  constructor(label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    const decoder = new TextDecoder(label, options);
    super((chunk) => decoder.decode(chunk, { stream: chunk !== undefined }));
    this.#decoder = decoder;
  }

  get encoding(): string {
    return this.#decoder.encoding;
  }
}
