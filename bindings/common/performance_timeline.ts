// Marks, measures and their observers: https://w3c.github.io/user-timing/.

import { now } from 'native:host';
import { DOMException } from './dom_exception.ts';
import { inBrowser } from './host_kind.ts';
import { noteGap } from './notices.ts';
import { tagClasses } from './properties.ts';

/** Observers are called from an immediate in Node, and from a task of low priority in a browser. */
function queueDelivery(deliver: () => void): void {
  if (inBrowser) require('native:web').queueTask('performance', deliver);
  else require('native:timers').setImmediate(deliver);
}

export class PerformanceEntry {
  readonly name: string;
  readonly entryType: string;
  readonly startTime: number;
  readonly duration: number;
  readonly detail: unknown;

  constructor(name: string, entryType: string, startTime: number, duration: number, detail: unknown) {
    this.name = `${name}`;
    this.entryType = entryType;
    this.startTime = startTime;
    this.duration = duration;
    this.detail = detail ?? null;
  }

  toJSON(): object {
    return { ...this };
  }
}

export class PerformanceMark extends PerformanceEntry {
  constructor(name: string, options?: { startTime?: number; detail?: unknown }) {
    super(name, 'mark', options?.startTime ?? now(), 0, options?.detail);
  }
}

export class PerformanceMeasure extends PerformanceEntry {}

export class PerformanceObserverEntryList {
  readonly #entries: () => PerformanceEntry[];

  constructor(entries: () => PerformanceEntry[]) {
    this.#entries = entries;
  }

  getEntries(): PerformanceEntry[] {
    return this.#entries().toSorted((a, b) => a.startTime - b.startTime);
  }

  getEntriesByName(name: string, type?: string): PerformanceEntry[] {
    return this.getEntries().filter(
      (entry) => entry.name === `${name}` && entry.entryType === (type ?? entry.entryType),
    );
  }

  getEntriesByType(type: string): PerformanceEntry[] {
    return this.getEntries().filter((entry) => entry.entryType === type);
  }
}

type ObserverCallback = (list: PerformanceObserverEntryList, observer: PerformanceObserver) => void;
interface Subscription {
  types: Set<string>;
  waiting: PerformanceEntry[];
  callback: ObserverCallback;
}

let entries: PerformanceEntry[] = [];
let deliveryQueued = false;
const subscriptions = new Map<PerformanceObserver, Subscription>();
export const recorded = new PerformanceObserverEntryList(() => entries);

function deliver(): void {
  deliveryQueued = false;
  for (const [observer, { callback }] of [...subscriptions]) {
    const records = observer.takeRecords();
    if (records.length > 0) callback.call(observer, new PerformanceObserverEntryList(() => records), observer);
  }
}

function offer(subscription: Subscription, entry: PerformanceEntry): void {
  if (!subscription.types.has(entry.entryType)) return;
  subscription.waiting.push(entry);
  if (!deliveryQueued) queueDelivery(deliver);
  deliveryQueued = true;
}

function record<Entry extends PerformanceEntry>(entry: Entry): Entry {
  entries.push(entry);
  for (const subscription of subscriptions.values()) offer(subscription, entry);
  return entry;
}

export class PerformanceObserver {
  static readonly supportedEntryTypes = Object.freeze(['mark', 'measure']);
  readonly #subscription: Subscription;

  constructor(callback: ObserverCallback) {
    this.#subscription = { types: new Set(), waiting: [], callback };
  }

  observe({ entryTypes, type, buffered }: { entryTypes?: string[]; type?: string; buffered?: boolean } = {}): void {
    if (!entryTypes && !type)
      throw new TypeError('The "options.entryTypes" or "options.type" argument must be specified');
    this.#subscription.types = new Set(entryTypes ?? [...this.#subscription.types, type as string]);
    for (const wanted of this.#subscription.types) {
      if (wanted !== 'mark' && wanted !== 'measure') noteGap('ignored', `an observer of "${wanted}" entries`);
    }
    subscriptions.set(this, this.#subscription);
    if (type && buffered) for (const entry of recorded.getEntriesByType(type)) offer(this.#subscription, entry);
  }

  takeRecords(): PerformanceEntry[] {
    return this.#subscription.waiting.splice(0);
  }

  disconnect(): void {
    subscriptions.delete(this);
    this.#subscription.types.clear();
    this.takeRecords();
  }
}

type Moment = string | number | undefined;

function timeOf(moment: Moment): number | undefined {
  if (typeof moment !== 'string') return moment;
  const found = entries.findLast(({ entryType, name }) => entryType === 'mark' && name === moment);
  if (!found) throw new DOMException(`The "${moment}" performance mark has not been set`, 'SyntaxError');
  return found.startTime;
}

export function mark(name: string, options?: { startTime?: number; detail?: unknown }): PerformanceMark {
  return record(new PerformanceMark(name, options));
}

export function measure(
  name: string,
  from?: string | { start?: Moment; end?: Moment; duration?: number; detail?: unknown },
  to?: string,
): PerformanceMeasure {
  const span = typeof from === 'object' ? { end: to, ...from } : { start: from, end: to };
  const { duration, detail } = span as { duration?: number; detail?: unknown };
  const given = timeOf(span.start);
  const end = timeOf(span.end) ?? (given !== undefined && duration !== undefined ? given + duration : now());
  const start = given ?? (duration === undefined ? 0 : end - duration);
  return record(new PerformanceMeasure(name, 'measure', start, end - start, detail));
}

export function clear(type: string, name?: string): void {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
}

tagClasses(PerformanceEntry, PerformanceMark, PerformanceMeasure, PerformanceObserver, PerformanceObserverEntryList);
