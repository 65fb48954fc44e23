// https://w3c.github.io/FileAPI/#APIASynch
import { decodeUtf8 } from 'native:engine';
import { awaitReply, cancelTask } from 'native:web';
import { type Blob, bytesOf } from '../common/blob.ts';
import { defineEventHandler, EventTarget, fire } from '../common/event_target.ts';
import { tagClasses } from '../common/properties.ts';
import { type Fire, fireFromTask } from './callbacks.ts';
import { ProgressEvent } from './events.ts';

const states = { EMPTY: 0, LOADING: 1, DONE: 2 };

export class FileReader extends EventTarget {
  readyState = states.EMPTY;
  result: unknown = null;
  #task = 0;

  readAsText(blob: Blob): void {
    this.#read(blob, decodeUtf8);
  }
  readAsArrayBuffer(blob: Blob): void {
    this.#read(blob, (bytes) => bytes.slice().buffer);
  }
  readAsDataURL(blob: Blob): void {
    const base64 = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
    this.#read(blob, (bytes) => `data:${blob.type || 'application/octet-stream'};base64,${base64(bytes)}`);
  }

  abort(): void {
    if (this.readyState !== states.LOADING) return;
    cancelTask(this.#task);
    this.#end('abort', null, fire);
  }

  #read(blob: Blob, convert: (bytes: Uint8Array) => unknown): void {
    if (this.readyState === states.LOADING) throw new DOMException('The object is already busy.', 'InvalidStateError');
    const bytes = bytesOf(blob);
    this.readyState = states.LOADING;
    this.#task = awaitReply('blob', () => {
      const size = { lengthComputable: true, total: bytes.length };
      fireFromTask(this, new ProgressEvent('loadstart', size));
      if (this.readyState === states.LOADING)
        fireFromTask(this, new ProgressEvent('progress', { ...size, loaded: size.total }));
      if (this.readyState === states.LOADING) this.#end('load', convert(bytes), fireFromTask);
    });
  }

  #end(outcome: string, result: unknown, fireEvent: Fire): void {
    this.readyState = states.DONE;
    this.result = result;
    for (const type of [outcome, 'loadend']) fireEvent(this, new ProgressEvent(type));
  }
}

for (const owner of [FileReader, FileReader.prototype]) Object.assign(owner, states);
for (const type of ['loadstart', 'progress', 'load', 'error', 'abort', 'loadend'])
  defineEventHandler(FileReader.prototype, type);
tagClasses(FileReader);
