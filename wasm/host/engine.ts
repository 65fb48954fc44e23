// One instance of phaseloop.wasm, which is one process as far as its C++ can tell.

import { clockCalls } from './clock_calls.ts';
import { type Disk, fileCalls, type Streams } from './file_calls.ts';
import { Memory } from './memory.ts';
import { asBytes, asText, type Services } from './services.ts';

export interface Host {
  /** Each as NAME=value. */
  environment: string[];
  disk: Disk;
  streams: Streams;
  services: Services;
  /** How much processor time this thread has used, in milliseconds. */
  processorTime(): number;
  /** Called whenever the engine looks at the time, which it does often unless it is stuck. */
  onProgress?(): void;
  /** Called with all that a run prints in a search's worker. */
  onPrint?(descriptor: number, text: Uint8Array): void;
  /** A signal that has come, or 0. */
  takeSignal?(): number;
}

/** All that a new instance needs to go on from where another stands, except for its calls in progress. */
export interface Snapshot {
  /** The stack grows down from the program's data, so what is in use begins here. */
  stackPointer: number;
  bytes: Uint8Array;
}

interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  __main_argc_argv(count: number, words: number): number;
  malloc(size: number): number;
  fflush(stream: number): number;
  live_as_worker(server: number): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
  __trap(): never;
}

/** A call from the engine throws this to make it exit. */
export class Exit {
  readonly code: number;

  constructor(code: number) {
    this.code = code;
  }
}

type Call = (...values: never[]) => unknown;

const NOT_IMPLEMENTED = -52;

const sizeOfTexts = (texts: string[]) => asBytes(texts.join('')).length + texts.length;

export class Engine {
  readonly #memory = new Memory();
  readonly #host: Host;
  readonly #exports: Exports;
  /** What a call from the engine has thrown. */
  #cause: unknown;

  constructor(module: WebAssembly.Module, host: Host) {
    this.#host = host;
    const calls: Record<string, unknown> = {
      ...fileCalls(this.#memory, host.disk, host.streams),
      ...clockCalls(this.#memory, host),
      ...this.#processCalls(),
      ...this.#serviceCalls(),
    };
    // The libraries refer to much that the virtual driver never does, such as opening sockets.
    for (const { name } of WebAssembly.Module.imports(module)) {
      if (name.startsWith('__syscall_')) calls[name] ??= () => NOT_IMPLEMENTED;
    }
    const env = Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, this.#trapping(call as Call)]));
    const imports = { env, wasi_snapshot_preview1: env };
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.#memory.attach(this.#exports.memory);
  }

  /** Runs `phaseloop ARGS`, and gives its exit code. An instance can do this once. */
  run(args: string[]): number {
    return this.#untilExit(() => {
      const { __wasm_call_ctors: construct, __main_argc_argv: main, malloc, fflush } = this.#exports;
      construct();
      const words = ['phaseloop', ...args];
      const pointers = malloc(4 * (words.length + 1));
      this.#store(words, pointers, malloc(sizeOfTexts(words)));
      this.#memory.setWord(pointers + 4 * words.length, 0);
      const code = main(words.length, pointers);
      fflush(0);
      return code;
    });
  }

  snapshot(endOfHeap: number): Snapshot {
    const stackPointer = this.#exports.emscripten_stack_get_current();
    return { stackPointer, bytes: this.#memory.bytes.slice(stackPointer, endOfHeap) };
  }

  /** Becomes a copy of another instance, and answers its search's questions. See wasm/port/worker_process.cpp. */
  serveFrom({ stackPointer, bytes }: Snapshot, server: number): void {
    this.#memory.growTo(stackPointer + bytes.length);
    this.#memory.bytes.set(bytes, stackPointer);
    this.#exports._emscripten_stack_restore(stackPointer);
    this.#untilExit(() => {
      this.#exports.live_as_worker(server);
      return 0;
    });
  }

  #untilExit(work: () => number): number {
    try {
      return work();
    } catch (thrown) {
      if (this.#cause instanceof Exit) return this.#cause.code;
      throw this.#cause ?? thrown;
    }
  }

  /** The C++ would take an exception for one of its own, and run destructors or terminate. It cannot catch a trap. */
  #trapping(call: Call): Call {
    return (...values) => {
      try {
        return call(...values);
      } catch (thrown) {
        this.#cause ??= thrown;
        this.#exports.__trap();
      }
    };
  }

  #store(texts: string[], pointers: number, place: number): void {
    texts.reduce((address, text, index) => {
      this.#memory.setWord(pointers + 4 * index, address);
      return this.#memory.setText(address, text);
    }, place);
  }

  #processCalls() {
    const memory = this.#memory;
    const { environment } = this.#host;
    const leave = (code: number) => {
      throw new Exit(code);
    };
    return {
      exit: leave,
      proc_exit: leave,
      _abort_js: () => {
        throw new Error('the engine aborted');
      },
      _emscripten_runtime_keepalive_clear: () => {},
      __call_sighandler: (handler: number, signal: number) =>
        this.#exports.__indirect_function_table.get(handler)(signal),
      emscripten_resize_heap: (size: number) => Number(memory.growTo(size >>> 0)),
      emscripten_get_heap_max: () => 2 ** 31 - 65536,
      environ_sizes_get: (count: number, size: number) => {
        memory.setWord(count, environment.length);
        memory.setWord(size, sizeOfTexts(environment));
      },
      environ_get: (pointers: number, place: number) => this.#store(environment, pointers, place),
      random_get: (start: number, size: number) => {
        crypto.getRandomValues(memory.bytes.subarray(start, start + size));
      },
    };
  }

  #serviceCalls() {
    const memory = this.#memory;
    const { services, onPrint, takeSignal } = this.#host;
    let reply: Uint8Array[] = [];
    return {
      host_call: (service: number, words: number, count: number) => {
        const request = [];
        for (let index = 0; index < count; index++) request.push(memory.span(words + 8 * index));
        reply = services[asText(memory.span(service))](...request).map(asBytes);
        return reply.length;
      },
      host_reply_size: (word: number) => reply[word].length,
      host_copy_reply: (word: number, into: number) => memory.bytes.set(reply[word], into),
      host_note_print: (descriptor: number, text: number, size: number) =>
        onPrint?.(descriptor, memory.bytes.subarray(text, text + size)),
      host_take_signal: takeSignal ?? (() => 0),
    };
  }
}
