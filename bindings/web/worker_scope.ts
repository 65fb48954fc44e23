// A dedicated worker, from inside: https://html.spec.whatwg.org/#dedicatedworkerglobalscope.
import { closeWorker, listenToPort, postToPort } from 'native:web';
import type { ErrorDetails } from './errors.ts';
import { scope } from './global_scope.ts';
import { address } from './origin.ts';
import { deliver } from './ports.ts';
import { absolute } from './resources.ts';
import { readScript, runScriptFile } from './script_files.ts';
import { errorMark, pack, type Transfer } from './wire.ts';
import type { WorkerSetup } from './worker.ts';

let port: number;

export function startWorker(ownPort: number, setup: string): void {
  const { file, isModule, name }: WorkerSetup = JSON.parse(setup);
  port = ownPort;
  address.href = file.url;
  Object.assign(scope, { name });
  // Its messages cannot be delivered before this task has ended.
  listenToPort(port, (message) => deliver(scope, message));
  runScriptFile(file, isModule);
}

export function postMessage(message: unknown, transfer?: Transfer): void {
  postToPort(port, pack(message, transfer));
}

export function passErrorOn(details: ErrorDetails, report: string): void {
  postToPort(port, errorMark + JSON.stringify({ ...details, report }));
}

export function close(): void {
  closeWorker();
}

export function importScripts(...urls: unknown[]): void {
  for (const url of urls) {
    const file = readScript(absolute(url));
    if (!file) throw new DOMException(`The script at '${url}' failed to load.`, 'NetworkError');
    runScriptFile(file, false);
  }
}
