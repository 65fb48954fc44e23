// The object that fs.promises.open gives.
import { conform } from 'native:surface';
import { asyncDispose } from '../../common/properties.ts';
import { EventEmitter } from '../emitter.ts';
import { toOptions } from './arguments.ts';
import { operations, transfers } from './operations.ts';
import { runPromise, type Steps } from './steps.ts';

/** Each method, and the operation that it runs on the descriptor. */
const methods = {
  read: 'read',
  readv: 'readv',
  write: 'write',
  writev: 'writev',
  readFile: 'readFile',
  writeFile: 'writeFile',
  appendFile: 'writeFile',
  stat: 'fstat',
  truncate: 'ftruncate',
  chmod: 'fchmod',
  chown: 'fchown',
  utimes: 'futimes',
  sync: 'fsync',
  datasync: 'fdatasync',
};

function* stepsOf(name: string, fd: number, args: unknown[]): Steps<unknown> {
  if (fd < 0) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name });
  const value = yield* operations[name]('promise', fd, ...args);
  const fields = transfers[name];
  if (!fields) return value;
  return { __proto__: null, [fields[0]]: (value as unknown[])[0], [fields[1]]: (value as unknown[])[1] };
}

export class FileHandle extends EventEmitter {
  #fd: number;
  /** Closing waits for the operations under way. */
  readonly #busy = new Set<Promise<unknown>>();
  #closing?: Promise<unknown>;

  static {
    for (const [method, name] of Object.entries(methods)) {
      const value = function (this: FileHandle, ...args: unknown[]): Promise<unknown> {
        const running = runPromise(`filehandle.${method}`, stepsOf(name, this.#fd, args));
        this.#busy.add(running);
        return running.finally(() => this.#busy.delete(running));
      };
      Object.defineProperty(FileHandle.prototype, method, { value, writable: true, configurable: true });
    }
  }

  constructor(fd: number) {
    super();
    this.#fd = fd;
  }

  get fd(): number {
    return this.#fd;
  }

  close(): Promise<unknown> {
    if (this.#closing) return this.#fd < 0 ? Promise.resolve() : this.#closing;
    const release = () => {
      const steps = operations.close('promise', this.#fd);
      this.#fd = -1;
      return runPromise('filehandle.close', steps);
    };
    this.#closing = this.#busy.size === 0 ? release() : Promise.allSettled(this.#busy).then(release);
    this.emit('close');
    return this.#closing;
  }

  createReadStream(options?: object): NodeJS.ReadableStream {
    return require('node:fs').createReadStream(undefined, { ...options, fd: this });
  }

  createWriteStream(options?: object): NodeJS.WritableStream {
    return require('node:fs').createWriteStream(undefined, { ...options, fd: this });
  }

  readLines(options?: object): AsyncIterable<string> {
    const input = this.createReadStream(options);
    return require('node:readline').createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
  }

  async [asyncDispose](): Promise<void> {
    await this.close();
  }
}

/** fs.promises.writeFile and appendFile, for a stream or another iterable. */
export async function writeChunks(
  file: unknown,
  chunks: AsyncIterable<unknown>,
  givenOptions: unknown,
  flag: string,
): Promise<void> {
  const options = toOptions(givenOptions);
  const run = (name: string, ...args: unknown[]) =>
    runPromise('fs.promises.writeFile', operations[name]('promise', ...args));
  const fd = file instanceof FileHandle ? file.fd : await run('open', file, options.flag ?? flag, options.mode);
  try {
    for await (const chunk of chunks) await run('writeFile', fd, chunk, options);
  } finally {
    if (!(file instanceof FileHandle)) await run('close', fd);
  }
}

conform(FileHandle, 'FileHandle');
