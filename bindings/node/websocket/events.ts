import { Event, type EventInit } from '../../common/event.ts';
import { tagClasses } from '../../common/properties.ts';

interface CloseEventInit extends EventInit {
  code?: number;
  reason?: string;
  wasClean?: boolean;
}

export class CloseEvent extends Event {
  readonly #init: CloseEventInit;

  constructor(type: string, init: CloseEventInit = {}) {
    super(type, init);
    this.#init = { ...init };
  }

  get code(): number {
    return this.#init.code ?? 0;
  }
  get reason(): string {
    return this.#init.reason ?? '';
  }
  get wasClean(): boolean {
    return this.#init.wasClean ?? false;
  }
}

export class ErrorEvent extends Event {
  readonly #error: Error;

  constructor(error: Error) {
    super('error');
    this.#error = error;
  }

  get error(): Error {
    return this.#error;
  }
  get message(): string {
    return this.#error.message;
  }
}

tagClasses(CloseEvent);
