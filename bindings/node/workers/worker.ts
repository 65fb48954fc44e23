// worker_threads.Worker, as its parent sees it.
import { reportException } from 'native:host';
import * as ports from 'native:ports';
import { conform, detailOf } from 'native:surface';
import * as threads from 'native:threads';
import type { Readable } from 'node:stream';
import { asyncDispose } from '../../common/properties.ts';
import { cloneWithTransfer } from '../../common/structured_clone.ts';
import { EventEmitter } from '../emitter.ts';
import { importPort, type MessagePort, takeMessage } from '../ports/message_port.ts';
import { installAtomics } from './atomics.ts';
import { type Chunk, Control, type Notice } from './control.ts';
import type { Sender } from './stdio.ts';
import { type Setup, SHARE_ENV, thread } from './thread.ts';
import { pack } from './wire.ts';

const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');
const stdio = () => require('./stdio.ts') as typeof import('./stdio.ts');
const outputNames = ['', 'stdout', 'stderr'] as const;

interface Options {
  eval?: boolean;
  workerData?: unknown;
  transferList?: object[];
  env?: Record<string, unknown> | typeof SHARE_ENV | null;
  argv?: unknown[];
  execArgv?: string[];
  resourceLimits?: object;
  name?: string;
  stdin?: boolean;
  stdout?: boolean;
  stderr?: boolean;
}

// Node hears of every worker's end through one handle, which is older than their ports and so is served first.
const onExit = new Map<number, (code: number) => void>();
const referenced = new Set<Worker>();
const exits = ports.open((text: string) => {
  const [id, code] = JSON.parse(text);
  onExit.get(id)?.(code);
});
ports.setStarted(exits, true);

function scriptOfUrl(url: URL): Pick<Setup, 'script' | 'evaluates'> {
  if (url.protocol === 'data:') return { script: `import ${JSON.stringify(url.href)};`, evaluates: 'module' };
  return { script: require('node:url').fileURLToPath(url) };
}

function scriptOf(given: unknown, evaluates?: boolean): Pick<Setup, 'script' | 'evaluates'> {
  if (typeof given === 'string' && evaluates) return { script: given, evaluates: 'script' };
  if (evaluates)
    throw errors().invalidArgValue('options.eval', evaluates, "must be false when 'filename' is not a string");
  if ((given as URL | undefined)?.href) return scriptOfUrl(given as URL);
  if (typeof given !== 'string') throw errors().invalidArgType('filename', ['string', 'URL'], given);
  if (/^\.{0,2}\//.test(given)) return { script: require('../../modules/files.ts').absolutePath(given) };
  const message =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  throw errors().codedError(TypeError, 'ERR_WORKER_PATH', `${message} Received "${given}"`);
}

function environmentOf({ env }: Options): Record<string, string> {
  if (env === SHARE_ENV) throw errors().unsupported('worker_threads.SHARE_ENV');
  if (typeof (env ?? {}) !== 'object')
    throw errors().invalidArgType('options.env', ['object', 'undefined', 'null'], env);
  const source = env ?? process.env;
  return Object.fromEntries(Reflect.ownKeys(source).map((name) => [name, `${source[name as string]}`]));
}

function checkOptions({ argv = [], execArgv, resourceLimits }: Options): void {
  // Node 11's ports are of another design.
  if (detailOf('node:worker_threads', 'receiveMessageOnPort') === undefined)
    throw errors().unsupported('worker_threads.Worker');
  if (!Array.isArray(argv)) throw errors().invalidArgType('options.argv', 'Array', argv);
  for (const [name, value] of Object.entries({ execArgv, resourceLimits })) {
    if (Object.keys(value ?? {}).length > 0)
      require('../../common/notices.ts').noteGap('ignored', `a worker's ${name}`);
  }
}

export class Worker extends EventEmitter {
  #id: number;
  readonly #name: string;
  readonly #control: Control;
  readonly #port: MessagePort;
  readonly #input: Sender | null;
  readonly #outputs: Readable[] = [];

  constructor(filename: unknown, options: Options = {}) {
    super();
    checkOptions(options);
    const script = scriptOf(filename, options.eval);
    const env = environmentOf(options);
    const [control, port] = [threads.openChannel(true), threads.openChannel(true)];
    const carried = [control ^ 1, port ^ 1];
    const setup: Setup = {
      ...script,
      control: control ^ 1,
      port: port ^ 1,
      name: options.name ?? '',
      argv: (options.argv ?? []).map(String),
      env,
      hasInput: Boolean(options.stdin),
      workerData: pack(cloneWithTransfer(options.workerData, options.transferList), carried),
    };
    if (thread.environmentData.size > 0)
      setup.environmentData = pack(cloneWithTransfer(thread.environmentData), carried);

    this.#name = setup.name;
    this.#control = new Control(control, (notice) => this.#hear(notice));
    this.#input = options.stdin ? new (stdio().Sender)(this.#control, 0) : null;
    for (const fd of [1, 2] as const) {
      if (options[outputNames[fd]]) this.#outputs[fd] = stdio().openReceiver(this.#control, fd, true);
      else this.#askForOutput(fd);
    }
    this.#port = importPort(port, []);
    this.#forwardMessages();

    if (!thread.hasWorkers) installAtomics();
    thread.hasWorkers = true;
    this.#id = threads.start(JSON.stringify(setup), carried, exits);
    onExit.set(this.#id, (code) => this.#exit(code));
    this.#setReferenced(true);
    if (detailOf('node:worker_threads', 'setEnvironmentData') !== undefined) {
      process.nextTick(() => (process as NodeJS.EventEmitter).emit('worker', this));
    }
  }

  get threadId(): number {
    return this.#id;
  }
  get threadName(): string | null {
    return this.#id < 0 ? null : this.#name;
  }
  get stdin(): Sender | null {
    return this.#input;
  }
  get stdout(): Readable {
    return this.#output(1);
  }
  get stderr(): Readable {
    return this.#output(2);
  }

  postMessage(...message: Parameters<MessagePort['postMessage']>): void {
    if (this.#id >= 0) this.#port.postMessage(...message);
  }

  terminate(): Promise<number | undefined> {
    if (this.#id < 0) return Promise.resolve(undefined);
    this.ref();
    threads.terminate(this.#id);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  ref(): void {
    if (this.#id < 0) return;
    this.#setReferenced(true);
    this.#port.ref();
  }

  unref(): void {
    if (this.#id < 0) return;
    this.#setReferenced(false);
    this.#port.unref();
  }

  async [asyncDispose](): Promise<void> {
    await this.terminate();
  }

  /** Output that only passes through needs no stream, until a script asks for one. */
  #output(fd: 1 | 2): Readable {
    if (this.#outputs[fd]) return this.#outputs[fd];
    this.#outputs[fd] = stdio().openReceiver(this.#control, fd, false);
    if (this.#id < 0) this.#outputs[fd].push(null);
    return this.#outputs[fd].on('data', (chunk) => process[outputNames[fd]].write(chunk));
  }

  #askForOutput(fd: 1 | 2): void {
    process.nextTick(() => this.#outputs[fd] || this.#control.send({ kind: 'wanted', fd }));
  }

  #takeOutput(fd: 1 | 2, chunks: Chunk[]): void {
    if (this.#outputs[fd]) {
      stdio().receiveChunks(this.#outputs[fd], chunks);
      return;
    }
    for (const chunk of chunks) {
      if (chunk !== null) process[outputNames[fd]].write(typeof chunk === 'string' ? chunk : Buffer.from(chunk));
    }
    this.#askForOutput(fd);
  }

  /** Listening for messages keeps the loop alive, even after `unref`. */
  #forwardMessages(): void {
    this.#port.on('message', (value) => this.emit('message', value));
    this.#port.unref();
    const isUnheard = (name: string) => name === 'message' && this.listenerCount(name) === 0;
    this.on('newListener', (name) => isUnheard(name) && this.#port.ref());
    this.on('removeListener', (name) => isUnheard(name) && this.#port.unref());
  }

  #setReferenced(isReferenced: boolean): void {
    referenced[isReferenced ? 'add' : 'delete'](this);
    ports.setReferenced(exits, referenced.size > 0);
  }

  #hear(notice: Notice): void {
    if (notice.kind === 'online') this.emit('online');
    else if (notice.kind === 'error') this.emit('error', require('./errors.ts').unpackError(notice.packed));
    else if (notice.kind === 'data') this.#takeOutput(notice.fd as 1 | 2, notice.chunks);
    else stdio().Sender.goOn(this.#input);
  }

  /** What the worker has sent is delivered first, messages before output, with no drain in between. */
  #exit(code: number): void {
    onExit.delete(this.#id);
    this.#setReferenced(false);
    this.#id = -1;
    try {
      for (let left = takeMessage(this.#port); left; left = takeMessage(this.#port)) {
        this.emit('message', left.value);
      }
      this.#control.close();
    } catch (error) {
      reportException(error);
    }
    this.#port.close();
    for (const fd of [1, 2]) this.#outputs[fd]?.push(null);
    this.emit('exit', code);
    this.removeAllListeners();
  }
}

conform(Worker, 'node:worker_threads.Worker');
