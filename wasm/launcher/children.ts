// The processes that the engine asks for. See wasm/port/host_child.cpp.

import { type ChildProcess, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import spawn from 'cross-spawn';
import { asNumber, asText, type Word } from '../host/services.ts';
import type { SlowServices } from './main_thread.ts';
import { paths } from './paths.ts';

interface Command {
  file: string;
  /** With the program's own name first. */
  words: string[];
  settings: string[];
  inherits: boolean;
  directory: string;
  /** One of ours, or else -1 for none and -2 for a pipe. */
  descriptors: number[];
  detached: boolean;
}

const isWindows = process.platform === 'win32';

class Child {
  readonly process: ChildProcess;
  readonly #endsItsDescendants: boolean;
  readonly #unread: Buffer[][];
  readonly #openOutputs = new Set<Readable>();
  #exit: Word[] = ['', ''];
  #hasNews = false;
  #onNews = () => {};

  constructor({ file, words, settings, inherits, directory, descriptors, detached }: Command) {
    const own = Object.fromEntries(settings.map((setting) => setting.split(/=(.*)/s)));
    this.#endsItsDescendants = detached;
    this.#unread = descriptors.map(() => []);
    this.process = spawn(paths.toSystem(file), words.slice(1), {
      argv0: isWindows ? undefined : words[0],
      env: { ...(inherits && process.env), ...own },
      cwd: paths.toSystem(directory) || undefined,
      stdio: descriptors.map((descriptor) => (descriptor >= 0 ? descriptor : descriptor === -1 ? 'ignore' : 'pipe')),
      // On Windows that would open a console, and descendants are found without it.
      detached: detached && !isWindows,
    });
    // It need not read its input.
    this.process.stdin?.on('error', () => {});
    for (const [descriptor, stream] of (this.process.stdio ?? []).entries()) {
      if (descriptor > 0 && stream) this.#collect(stream as Readable, this.#unread[descriptor]);
    }
    const noteExit = (code: number | null, signal?: NodeJS.Signals | null) => {
      this.#exit = [code ?? 0, signal ? constants.signals[signal] : 0];
      if (!isWindows) this.#endDescendants();
      this.#tell();
    };
    // On Windows, a command that does not exist is started through a shell, and is known only by its exit.
    this.process.on('exit', noteExit).on('error', () => noteExit(1));
  }

  async news(patience: number): Promise<Word[]> {
    if (!this.#hasNews && patience > 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, patience);
        this.#onNews = () => resolve(clearTimeout(timer));
      });
    }
    this.#hasNews = false;
    return [...this.#exit, this.#openOutputs.size, ...this.#unread.map((pieces) => Buffer.concat(pieces.splice(0)))];
  }

  closePipes(): void {
    for (const stream of this.process.stdio) stream?.destroy();
  }

  end(): void {
    if (this.#exit[0] === '') this.#endDescendants();
    this.process.kill('SIGKILL');
    this.closePipes();
  }

  #collect(stream: Readable, pieces: Buffer[]): void {
    this.#openOutputs.add(stream);
    stream.on('data', (piece) => {
      pieces.push(piece);
      this.#tell();
    });
    stream.on('close', () => {
      this.#openOutputs.delete(stream);
      this.#tell();
    });
  }

  #tell(): void {
    this.#hasNews = true;
    this.#onNews();
  }

  #endDescendants(): void {
    const { pid } = this.process;
    if (!this.#endsItsDescendants || pid === undefined) return;
    try {
      if (isWindows) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
      else process.kill(-pid, 'SIGKILL');
    } catch {
      // None is left.
    }
  }
}

/** For one thread. `endAll` is for when that thread has gone. */
export function childServices(): { services: SlowServices; endAll(): void } {
  const children = new Map<number, Child>();
  const at = (id: Uint8Array) => children.get(asNumber(id)) as Child;
  const services: SlowServices = {
    'child.start': async (command) => {
      try {
        const child = new Child(JSON.parse(asText(command)));
        await once(child.process, 'spawn');
        const id = child.process.pid as number;
        children.set(id, child);
        return ['started', id];
      } catch (error) {
        return ['failed', (error as NodeJS.ErrnoException).code ?? 'EINVAL'];
      }
    },
    'child.news': (id, patience) => at(id).news(asNumber(patience)),
    'child.write': (id, bytes) => void at(id).process.stdin?.write(bytes),
    'child.endInput': (id) => void at(id).process.stdin?.end(),
    'child.closePipes': (id) => at(id).closePipes(),
    'child.kill': (id, signal) => (at(id).process.kill(isWindows ? 'SIGKILL' : asNumber(signal)) ? ['sent'] : []),
    'child.release': (id) => {
      at(id).end();
      children.delete(asNumber(id));
    },
  };
  return {
    services,
    endAll() {
      for (const child of children.values()) child.end();
    },
  };
}
