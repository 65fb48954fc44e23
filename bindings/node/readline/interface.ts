// Reads a stream line by line. A terminal stays in its own line mode, so it does the echoing and editing itself.
import { rules } from 'native:host';
import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { abortError, codedError, validateAbortSignal } from '../../common/coded_errors.ts';
import { dispose } from '../../common/properties.ts';
import { EventEmitter } from '../emitter.ts';
import { iterateEvents, onAbort } from '../event_helpers.ts';

export interface Options {
  input: NodeJS.ReadableStream;
  output?: NodeJS.WritableStream;
  prompt?: string;
  crlfDelay?: number;
  signal?: AbortSignal;
}
export type Arguments = [Options] | [input: NodeJS.ReadableStream, output?: NodeJS.WritableStream];
type Answer = (line: string) => void;

export class Interface extends EventEmitter {
  readonly input: Options['input'];
  readonly output: Options['output'];
  readonly crlfDelay: number;
  readonly terminal = false;
  readonly line = '';
  readonly cursor = 0;
  closed = false;
  paused = false;

  readonly #decoder = new StringDecoder('utf8');
  #prompt: string;
  #partialLine = '';
  /** When the last chunk arrived, if it ended in a carriage return that a line feed may yet complete. */
  #returnSeenAt: number | undefined;
  #question: { text: string; answer: Answer } | undefined;
  #lines: AsyncIterableIterator<unknown> | undefined;

  constructor(...[first, second]: Arguments) {
    super();
    const { input, output, prompt, crlfDelay, signal }: Options =
      'input' in first ? first : { input: first, output: second };
    validateAbortSignal(signal, 'options.signal');
    this.input = input;
    this.output = output;
    this.crlfDelay = Math.max(100, crlfDelay || 0);
    this.#prompt = prompt ?? '> ';

    const listeners = Object.entries({
      error: (error: unknown) => this.emit('error', error),
      data: (chunk: Buffer) => this.#receive(chunk),
      end: () => {
        if (this.#partialLine) this.emit('line', this.#partialLine);
        this.close();
      },
    });
    for (const [name, listener] of listeners) input.on(name, listener);
    this.once('close', () => {
      for (const [name, listener] of listeners) input.removeListener(name, listener);
    });
    if (signal?.aborted) process.nextTick(() => this.close());
    else if (signal)
      this.once(
        'close',
        onAbort(signal, () => this.close()),
      );
    input.resume();
  }

  #receive(chunk: Buffer | string): void {
    let text = this.#decoder.write(chunk);
    if (this.#returnSeenAt !== undefined && Date.now() - this.#returnSeenAt <= this.crlfDelay)
      text = text.replace(/^\n/, '');
    this.#returnSeenAt = text.endsWith('\r') ? Date.now() : undefined;

    const lines = text.split(/\r\n|[\n\r\u2028\u2029]/);
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() as string;
    for (const line of lines) {
      const question = this.#question;
      this.#question = undefined;
      if (question) question.answer(line);
      else this.emit('line', line);
    }
  }

  #checkOpen(): void {
    if (this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#question?.text ?? this.#prompt;
  }

  prompt(): void {
    this.resume();
    this.output?.write(this.getPrompt());
  }

  protected ask(text: string, signal: AbortSignal | undefined, answer: Answer, cancelled?: () => void): void {
    this.#checkOpen();
    const stopListening =
      signal &&
      onAbort(signal, () => {
        this.#question = undefined;
        this.output?.write('\r\n');
        cancelled?.();
      });
    this.#question ??= {
      text,
      answer(line) {
        stopListening?.();
        answer(line);
      },
    };
    this.prompt();
  }

  write(data: string | Buffer | undefined): void {
    this.resume();
    if (data !== undefined && data !== null) this.#receive(data);
  }

  pause(): this {
    if (this.paused) return this;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume(): this {
    if (!this.paused) return this;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  #asStream(): Readable {
    const { Readable } = require('node:stream') as typeof import('node:stream');
    const lines = new Readable({
      objectMode: true,
      read: () => this.resume(),
      destroy: (error, done) => {
        this.close();
        done(error);
      },
    });
    this.on('line', (line) => lines.destroyed || lines.push(line) || this.pause());
    this.on('close', () => lines.destroyed || lines.push(null));
    this.on('error', (error) => lines.destroy(error));
    return lines;
  }

  [dispose](): void {
    this.close();
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    if (rules.readlineIteratesAStream) this.#lines ??= this.#asStream()[Symbol.asyncIterator]();
    this.#lines ??= iterateEvents(this, 'line', { close: ['close'], highWaterMark: 1024 }, ([line]) => line);
    return this.#lines;
  }
}

export class CallbackInterface extends Interface {
  question(text: string, options: { signal?: AbortSignal } | Answer, callback?: Answer): void {
    const [signal, answer] = typeof options === 'function' ? [undefined, options] : [options?.signal, callback];
    if (answer && !signal?.aborted) this.ask(text, signal, answer);
  }
}

export class PromiseInterface extends Interface {
  question(text: string, { signal }: { signal?: AbortSignal } = {}): Promise<string> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw abortError(signal);
      this.ask(text, signal, resolve, () => reject(abortError(signal)));
    });
  }
}

Object.assign(CallbackInterface.prototype.question, {
  [Symbol.for('nodejs.util.promisify.custom')]: PromiseInterface.prototype.question,
});
