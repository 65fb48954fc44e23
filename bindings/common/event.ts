import { stamp } from 'native:host';
import { inBrowser } from './host_kind.ts';
import { inspectAs, tagClasses } from './properties.ts';

export const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 } as const;

export interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

/** What dispatch reads and writes on an event. */
export interface EventState extends Required<EventInit> {
  type: string;
  target: object | null;
  currentTarget: object | null;
  path: object[];
  phase: number;
  trusted: boolean;
  dispatching: boolean;
  canceled: boolean;
  inPassiveListener: boolean;
  stopped: boolean;
  stoppedImmediately: boolean;
}

/** Gives the state of an event, or undefined for anything else. */
export let stateOf: (event: unknown) => EventState | undefined;

/** A page fills this in when it gets its first shadow tree. */
export const shadowTrees: {
  /** What stands for `node` where `viewer` is: itself, or the host of a shadow tree around it. */
  seenFrom?<T>(node: T, viewer: object | null): T;
  isHiddenFrom?(node: object, viewer: object | null): boolean;
} = {};

const errors = () => require('./coded_errors.ts') as typeof import('./coded_errors.ts');

export class Event {
  readonly #state: EventState;
  readonly #timeStamp = stamp();

  constructor(...args: [type: string, init?: EventInit]) {
    if ((args as unknown[]).length === 0) throw errors().missingArgs('type');
    const [type, init] = args;
    if (init !== undefined && typeof init !== 'object') throw errors().invalidArgType('options', 'object', init);
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(init?.bubbles),
      cancelable: Boolean(init?.cancelable),
      composed: Boolean(init?.composed),
      target: null,
      currentTarget: null,
      path: [],
      phase: phases.NONE,
      trusted: false,
      dispatching: false,
      canceled: false,
      inPassiveListener: false,
      stopped: false,
      stoppedImmediately: false,
    };
  }

  static {
    stateOf = (event) => (typeof event === 'object' && event !== null && #state in event ? event.#state : undefined);
  }

  get type(): string {
    return this.#state.type;
  }
  get bubbles(): boolean {
    return this.#state.bubbles;
  }
  get cancelable(): boolean {
    return this.#state.cancelable;
  }
  get composed(): boolean {
    return this.#state.composed;
  }
  get target(): object | null {
    return this.#state.target;
  }
  get srcElement(): object | null {
    return this.#state.target;
  }
  get currentTarget(): object | null {
    return this.#state.currentTarget;
  }
  get eventPhase(): number {
    return this.#state.phase;
  }
  get isTrusted(): boolean {
    return this.#state.trusted;
  }
  get timeStamp(): number {
    return this.#timeStamp;
  }
  get defaultPrevented(): boolean {
    return this.#state.canceled;
  }
  get returnValue(): boolean {
    return !this.#state.canceled;
  }
  set returnValue(value: boolean) {
    if (!value) this.preventDefault();
  }
  get cancelBubble(): boolean {
    return this.#state.stopped;
  }
  set cancelBubble(value: boolean) {
    if (value) this.stopPropagation();
  }

  composedPath(): object[] {
    const { path, currentTarget } = this.#state;
    return path.filter((node) => !shadowTrees.isHiddenFrom?.(node, currentTarget));
  }

  preventDefault(): void {
    if (this.#state.cancelable && !this.#state.inPassiveListener) this.#state.canceled = true;
  }

  stopPropagation(): void {
    this.#state.stopped = true;
  }

  stopImmediatePropagation(): void {
    this.#state.stopped = true;
    this.#state.stoppedImmediately = true;
  }

  initEvent(type: string, bubbles = false, cancelable = false): void {
    if (this.#state.dispatching) return;
    Object.assign(this.#state, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }
}

export class CustomEvent extends Event {
  #detail: unknown;

  constructor(...args: [type: string, init?: EventInit & { detail?: unknown }]) {
    super(...args);
    this.#detail = args[1]?.detail ?? null;
  }

  get detail(): unknown {
    return this.#detail;
  }

  initCustomEvent(type: string, bubbles?: boolean, cancelable?: boolean, detail: unknown = null): void {
    this.initEvent(type, bubbles, cancelable);
    this.#detail = detail;
  }
}

export interface MessageEventInit extends EventInit {
  data?: unknown;
  origin?: string;
  lastEventId?: string;
  source?: object | null;
  ports?: Iterable<object>;
}

export class MessageEvent extends Event {
  readonly #init: MessageEventInit;
  readonly #ports: readonly object[];

  constructor(type: string, init: MessageEventInit = {}) {
    super(type, init);
    this.#init = { ...init };
    this.#ports = Object.freeze([...(init.ports ?? [])]);
  }

  get data(): unknown {
    return 'data' in this.#init ? this.#init.data : null;
  }
  get origin(): string {
    return this.#init.origin ?? '';
  }
  get lastEventId(): string {
    return this.#init.lastEventId ?? '';
  }
  get source(): object | null {
    return this.#init.source ?? null;
  }
  get ports(): readonly object[] {
    return this.#ports;
  }
}

for (const [name, value] of Object.entries(phases)) {
  for (const owner of [Event, Event.prototype]) Object.defineProperty(owner, name, { value });
}
tagClasses(Event, CustomEvent, MessageEvent);
inspectAs(Event, inBrowser ? ['type', 'isTrusted'] : ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);
