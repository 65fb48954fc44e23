import { TransformStream } from 'web-streams-polyfill';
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
  readonly encoding = 'utf-8';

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
  readonly encoding: string;

  constructor(label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    const decoder = new TextDecoder(label, options);
    super((chunk) => decoder.decode(chunk, { stream: chunk !== undefined }));
    this.encoding = decoder.encoding;
  }
}
