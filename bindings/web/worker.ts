// A dedicated worker, from outside: https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface.

import { awaitReply, listenToPort, postToPort, spawnWorker, terminateWorker } from 'native:web';
import { Event } from '../common/event.ts';
import { defineEventHandler, EventTarget } from '../common/event_target.ts';
import { notify } from '../common/notices.ts';
import { tagClasses } from '../common/properties.ts';
import { fireFromTask } from './callbacks.ts';
import type { ErrorDetails } from './errors.ts';
import { deliver } from './ports.ts';
import { absolute } from './resources.ts';
import { readScript, type ScriptFile } from './script_files.ts';
import { errorMark, pack, type Transfer } from './wire.ts';

export interface WorkerSetup {
  file: ScriptFile;
  isModule: boolean;
  name: string;
}

export class Worker extends EventTarget {
  readonly #port: number | undefined;

  constructor(url: unknown, options?: { type?: string; name?: string }) {
    super();
    const file = readScript(absolute(url));
    if (!file) {
      notify(`the worker ${url} was not started, since it is not a local file`);
      awaitReply('local-file', () => fireFromTask(this, new Event('error')));
      return;
    }
    const setup: WorkerSetup = { file, isModule: options?.type === 'module', name: `${options?.name ?? ''}` };
    this.#port = spawnWorker(JSON.stringify(setup));
    listenToPort(this.#port, (message) => {
      if (message.startsWith(errorMark)) this.#report(JSON.parse(message.slice(errorMark.length)));
      else deliver(this, message);
    });
  }

  postMessage(message: unknown, transfer?: Transfer): void {
    const packed = pack(message, transfer);
    if (this.#port !== undefined) postToPort(this.#port, packed);
  }

  terminate(): void {
    if (this.#port !== undefined) terminateWorker(this.#port);
  }

  /** An error that the worker left unhandled comes here, and if it is not cancelled goes on to this global. */
  #report({ report, ...details }: ErrorDetails & { report: string }): void {
    const { ErrorEvent } = require('./events.ts') as typeof import('./events.ts');
    if (!fireFromTask(this, new ErrorEvent('error', { ...details, cancelable: true }))) return;
    (require('./errors.ts') as typeof import('./errors.ts')).raise(details, null, () => report);
  }
}

for (const type of ['message', 'messageerror', 'error']) defineEventHandler(Worker.prototype, type);
tagClasses(Worker);
