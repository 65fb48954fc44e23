// Runs a command on the WebAssembly engine, and does for its threads all that needs an event loop.

import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import { asText, type Word } from '../host/services.ts';
import { childServices } from './children.ts';
import { type Line, newLine, post, sharedCounter } from './mailbox.ts';
import { serverServices } from './server.ts';
import { startThread } from './threads.ts';

export type Request = { service: string; words: Uint8Array[] } | { connect: Line };

// biome-ignore lint/suspicious/noConfusingVoidType: a service with nothing to say may end in any call.
type Reply = Word[] | void;
export type SlowServices = Record<string, (...words: Uint8Array[]) => Reply | Promise<Reply>>;

const INTERNAL_ERROR_EXIT_CODE = 70;
const SIGNAL_EXIT_BASE = 128;
/** An engine that is busy computing cannot take a signal. */
const PATIENCE_WITH_SIGNAL_MS = 500;

const openers: Record<string, string[]> = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };

const sharedServices: SlowServices = {
  ...serverServices(),
  'terminal.show': ([descriptor], bytes) =>
    new Promise((resolve) => (descriptor === 1 ? process.stdout : process.stderr).write(bytes, () => resolve())),
  'machine.open': (url) => {
    const [opener, ...args] = openers[process.platform] ?? ['xdg-open'];
    spawn(opener, [...args, asText(url)], { stdio: 'ignore' }).on('error', () => {});
  },
};

const cleanUps = new Set<() => void>();

function cleanUp(): void {
  for (const each of cleanUps) each();
}

function serve(line: Line): void {
  const children = childServices();
  const services = { ...sharedServices, ...children.services };
  cleanUps.add(children.endAll);
  line.port.on('close', children.endAll).on('message', async (request: Request) => {
    if ('connect' in request) return serve(request.connect);
    post(line, (await services[request.service](...request.words)) ?? []);
  });
}

function dieOf(signal: NodeJS.Signals): void {
  cleanUp();
  process.removeAllListeners(signal);
  if (process.platform === 'win32') process.exit(SIGNAL_EXIT_BASE + constants.signals[signal]);
  process.kill(process.pid, signal);
}

function terminalSize() {
  const stream = isatty(1) ? process.stdout : isatty(2) ? process.stderr : undefined;
  return { columns: stream?.columns ?? 0, rows: stream?.rows ?? 0 };
}

export function runOnWebAssembly(wasmPath: string, args: string[]): void {
  const pendingSignal = sharedCounter();
  let received: NodeJS.Signals | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      if (received) return dieOf(signal);
      received = signal;
      Atomics.store(pendingSignal, 0, constants.signals[signal]);
      setTimeout(() => Atomics.load(pendingSignal, 0) === 0 || dieOf(signal), PATIENCE_WITH_SIGNAL_MS);
    });
  }

  const [line, toMain] = newLine();
  serve(line);
  const module = new WebAssembly.Module(readFileSync(wasmPath));
  const mayChangeFiles = args.includes('--allow-effects');
  startThread({ module, terminal: terminalSize(), toMain, mayChangeFiles, args, signal: pendingSignal })
    .on('message', (code: number) => {
      if (received && code === SIGNAL_EXIT_BASE + constants.signals[received]) return dieOf(received);
      cleanUp();
      process.exit(code);
    })
    .on('error', (error: Error) => {
      cleanUp();
      console.error(`phaseloop: the WebAssembly engine failed: ${error.message}`);
      process.exit(INTERNAL_ERROR_EXIT_CODE);
    });
}
