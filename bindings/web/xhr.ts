// https://xhr.spec.whatwg.org/
import { rules } from 'native:host';
import { awaitReply, cancelTask, queueTask } from 'native:web';
import { Event } from '../common/event.ts';
import { defineEventHandler, EventTarget, fire } from '../common/event_target.ts';
import { tagClasses } from '../common/properties.ts';
import { type Fire, fireFromTask } from './callbacks.ts';
import { ProgressEvent } from './events.ts';
import { type Resource, request, statusTextOf, textOf } from './resources.ts';

const states = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

function parsedOrNull(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export class XMLHttpRequest extends EventTarget {
  readonly upload = new EventTarget();
  readyState = states.UNSENT;
  responseType = '';
  timeout = 0;
  withCredentials = false;
  #url = '';
  #isAsync = true;
  #resource: Resource | undefined;
  /** The tasks of the request under way. A listener that aborts or reopens replaces the array. */
  #tasks: number[] | undefined;

  get status(): number {
    return this.#resource?.status ?? 0;
  }
  get statusText(): string {
    return this.#resource ? statusTextOf(this.#resource) : '';
  }
  get responseURL(): string {
    return this.#resource?.url ?? '';
  }
  get responseText(): string {
    return this.#resource && this.readyState >= states.LOADING ? textOf(this.#resource) : '';
  }
  get response(): unknown {
    if (this.responseType === '' || this.responseType === 'text') return this.responseText;
    if (!this.#resource || this.readyState !== states.DONE) return null;
    const { buffer } = this.#resource.body.slice();
    if (this.responseType === 'blob') return new Blob([buffer], { type: this.#resource.type });
    return this.responseType === 'arraybuffer' ? buffer : parsedOrNull(this.responseText);
  }
  getResponseHeader(name: string): string | null {
    return name.toLowerCase() === 'content-type' ? (this.#resource?.type ?? null) : null;
  }
  getAllResponseHeaders(): string {
    return this.#resource ? `content-type: ${this.#resource.type}\r\n` : '';
  }
  // No server is there to read a request's headers.
  setRequestHeader(): void {
    this.#requireOpened();
  }

  open(_method: string, url: unknown, isAsync = true): void {
    this.#stop();
    this.#resource = undefined;
    this.#url = `${url}`;
    this.#isAsync = Boolean(isAsync);
    if (this.readyState !== states.OPENED) this.#enter(states.OPENED, fire);
  }

  send(): void {
    this.#requireOpened();
    const { reply, resource } = request(this.#url);
    if (!this.#isAsync) {
      if (!resource) throw new DOMException(`Failed to load '${this.#url}'.`, 'NetworkError');
      this.#resource = resource;
      this.#end('load', fire);
      return;
    }
    const tasks: number[] = [];
    this.#tasks = tasks;
    this.#progress('loadstart', fire);
    if (this.#tasks !== tasks) return;
    tasks.push(awaitReply(reply, () => this.#receive(resource, tasks)));
    if (this.timeout > 0)
      tasks.push(queueTask('abort-timeout', () => this.#end('timeout', fireFromTask), this.timeout));
  }

  abort(): void {
    if (this.#tasks) this.#end('abort', fire);
    if (this.readyState === states.DONE) this.readyState = states.UNSENT;
  }

  #requireOpened(): void {
    if (this.readyState === states.OPENED && !this.#tasks) return;
    throw new DOMException("The object's state must be OPENED.", 'InvalidStateError');
  }

  #receive(resource: Resource | undefined, tasks: number[]): void {
    this.#resource = resource;
    if (!resource) {
      this.#end('error', fireFromTask);
      return;
    }
    this.#enter(states.HEADERS_RECEIVED, fireFromTask);
    if (this.#tasks === tasks && resource.body.length > 0) this.#enter(states.LOADING, fireFromTask);
    if (this.#tasks === tasks) this.#progress('progress', fireFromTask);
    if (this.#tasks === tasks && rules.repeats_final_progress) this.#progress('progress', fireFromTask);
    if (this.#tasks === tasks) this.#end('load', fireFromTask);
  }

  #end(outcome: 'load' | 'error' | 'abort' | 'timeout', fireEvent: Fire): void {
    this.#stop();
    if (outcome !== 'load') this.#resource = undefined;
    this.#enter(states.DONE, fireEvent);
    this.#progress(outcome, fireEvent);
    this.#progress('loadend', fireEvent);
  }

  #stop(): void {
    for (const task of this.#tasks ?? []) cancelTask(task);
    this.#tasks = undefined;
  }

  #enter(state: number, fireEvent: Fire): void {
    this.readyState = state;
    fireEvent(this, new Event('readystatechange'));
  }

  #progress(type: string, fireEvent: Fire): void {
    const size = this.#resource?.body.length ?? 0;
    fireEvent(this, new ProgressEvent(type, { lengthComputable: size > 0, loaded: size, total: size }));
  }
}

for (const owner of [XMLHttpRequest, XMLHttpRequest.prototype]) Object.assign(owner, states);
for (const type of ['readystatechange', 'loadstart', 'progress', 'load', 'error', 'abort', 'timeout', 'loadend']) {
  defineEventHandler(XMLHttpRequest.prototype, type);
}
tagClasses(XMLHttpRequest);
