// Sets up a worker's own realm. Its script runs as the callback of a first message, and so in a poll phase.
import { routeLog } from 'native:console';
import { rules } from 'native:host';
import * as threads from 'native:threads';
import type { Readable } from 'node:stream';
import { redirects } from '../../common/console_redirects.ts';
import { defineLazy } from '../../common/properties.ts';
import { importPort } from '../ports/message_port.ts';
import { installAtomics } from './atomics.ts';
import { Control, type Notice } from './control.ts';
import type { Sender } from './stdio.ts';
import { type Setup, thread } from './thread.ts';
import { unpack } from './wire.ts';

const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');
const stdio = () => require('./stdio.ts') as typeof import('./stdio.ts');

let control: Control;
const outputs: Sender[] = [];
let input: Readable | undefined;

const standardInput = (): Readable => (input ??= stdio().openReceiver(control, 0, true));

function output(fd: number): Sender {
  outputs[fd] ??= new (stdio().Sender)(control, fd);
  return outputs[fd];
}

function hear(notice: Notice): void {
  if (notice.kind === 'data') stdio().receiveChunks(standardInput(), notice.chunks);
  if (notice.kind === 'wanted' && outputs[notice.fd]) stdio().Sender.goOn(outputs[notice.fd]);
}

function refuse(name: string): () => never {
  return () => {
    const message = `process.${name}() is not supported in workers`;
    throw errors().codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', message);
  };
}

function adaptProcess({ env, argv, script, evaluates, hasInput }: Setup): void {
  // Signals go to the main thread alone.
  process.removeAllListeners('removeListener').removeAllListeners('newListener');
  const asText = { set: (target: object, name: string, value: unknown) => Reflect.set(target, name, `${value}`) };
  Object.assign(process, {
    env: new Proxy(env, asText),
    chdir: refuse('chdir'),
    abort: refuse('abort'),
    kill() {
      throw errors().unsupported('process.kill', { where: ' in a worker' });
    },
  });
  defineLazy(process, {
    argv: () => [process.execPath, evaluates ? '[worker eval]' : script, ...argv],
    stdout: () => output(1),
    stderr: () => output(2),
    stdin() {
      if (!hasInput) standardInput().push(null);
      return standardInput();
    },
  });
  for (const fd of [1, 2]) {
    redirects[fd] = (text) => {
      threads.chargeLog();
      output(fd).write(text);
    };
  }
  routeLog((...args) => require('../../common/console.ts').methods.log(...args));
  if (rules.workerFlushesOutput) process.on('exit', () => outputs.length > 0 && outputs.forEach(stdio().Sender.goOn));
}

function runScript({ script, evaluates, port, name, workerData, environmentData }: Setup): void {
  control.await(-1);
  Object.assign(thread, { id: threads.threadId, name, parentPort: importPort(port, []) });
  thread.workerData = unpack(workerData).value;
  if (environmentData) thread.environmentData = unpack(environmentData).value as Map<unknown, unknown>;
  control.send({ kind: 'online' });
  if (evaluates) {
    threads.runEntry('[worker eval]', script, evaluates === 'module');
    return;
  }
  const { moduleAt } = require('../../modules/commonjs.ts') as typeof import('../../modules/commonjs.ts');
  const path = require('../../modules/require_file.ts').resolveFilename(script, moduleAt(script, null));
  threads.runEntry(path, require('../../modules/files.ts').readSource(path), false);
}

export function start(text: string): void {
  const setup: Setup = JSON.parse(text);
  control = new Control(setup.control, hear, () => runScript(setup));
  control.await(1);
  adaptProcess(setup);
  installAtomics();
}

export function reportUncaught(error: unknown): void {
  control.send({ kind: 'error', packed: require('./errors.ts').packError(error) });
}
