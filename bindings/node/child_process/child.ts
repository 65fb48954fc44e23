// ChildProcess. `exit` comes in the poll phase, and `close` once the child's output has closed too.

import * as native from 'native:children';
import { rules, write } from 'native:host';
import { conform } from 'native:surface';
import { clearTimeout, setTimeout } from 'native:timers';
import { abortError } from '../../common/coded_errors.ts';
import { EventEmitter } from '../emitter.ts';
import type { Socket } from '../net/socket.ts';
import { describeExit, isPiped, type Plan, spawnError, toSignalNumber } from './command.ts';

function openPipe(handle: number | undefined, index: number): Socket {
  const { Socket } = require('../net/socket.ts') as typeof import('../net/socket.ts');
  if (handle !== undefined) return new Socket({ handle, readable: index > 0 });
  // A child that never started has pipes all the same, and they close in the close phase.
  const pipe = new Socket({ handle: require('native:sockets').openStream(true), readable: false });
  process.nextTick(() => pipe.destroy());
  return pipe;
}

export class ChildProcess extends EventEmitter {
  readonly spawnfile: string;
  readonly spawnargs: string[];
  readonly pid?: number;
  readonly connected = false;
  readonly stdio: (Socket | null)[];
  readonly stdin: Socket | null;
  readonly stdout: Socket | null;
  readonly stderr: Socket | null;
  exitCode: number | null = null;
  signalCode: string | null = null;
  killed = false;
  #handle?: number;
  /** The exit, and each output that is still open. */
  #awaited = 1;

  constructor(plan: Plan) {
    super();
    this.spawnfile = plan.file;
    this.spawnargs = plan.args;
    const spawned = native.spawn(plan, (exit) => this.#end(describeExit(exit)));
    let pipes: number[] = [];
    if (typeof spawned === 'number') {
      process.nextTick(() => this.#end([spawned, null], spawnError(spawned, 'spawn', plan)));
    } else {
      [this.#handle, this.pid, pipes] = spawned;
      if (rules.childEmitsSpawn) process.nextTick(() => this.emit('spawn'));
    }

    this.stdio = plan.relayed.map((relayTo, index) => {
      if (relayTo) openPipe(pipes[index], index).on('data', (bytes) => write(relayTo, bytes));
      return isPiped(plan, index) ? openPipe(pipes[index], index) : null;
    });
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    for (const output of this.stdio.slice(1)) {
      if (output?.on('close', () => this.#closeIfDone())) this.#awaited++;
    }
    this.#obeyLimits(plan);
  }

  kill(signal?: string | number): boolean {
    const number = toSignalNumber(signal);
    const sent = this.#handle !== undefined && native.kill(this.#handle, number) === 0;
    this.killed ||= sent;
    return sent;
  }

  ref(): void {
    if (this.#handle !== undefined) native.setReferenced(this.#handle, true);
  }

  unref(): void {
    if (this.#handle !== undefined) native.setReferenced(this.#handle, false);
  }

  #obeyLimits({ options: { timeout, signal, killSignal } }: Plan): void {
    if (timeout) {
      const timer = setTimeout(() => this.kill(killSignal), timeout);
      this.once('exit', () => clearTimeout(timer));
    }
    const abort = () => this.kill(killSignal) && this.emit('error', abortError(signal));
    if (signal?.aborted) process.nextTick(abort);
    else signal?.addEventListener('abort', abort, { once: true });
  }

  #end(status: [code: number | null, signal: string | null], error?: Error): void {
    [this.exitCode, this.signalCode] = status;
    this.#handle = undefined;
    this.stdin?.destroy();
    if (error) this.emit('error', error);
    else this.emit('exit', ...status);
    // Output that nobody reads is let go, or `close` would never come.
    process.nextTick(() => {
      for (const pipe of this.stdio) if (pipe?.readable) pipe.resume();
    });
    this.#closeIfDone();
  }

  #closeIfDone(): void {
    if (--this.#awaited === 0) this.emit('close', this.exitCode, this.signalCode);
  }
}

conform(ChildProcess, 'node:child_process.ChildProcess');
