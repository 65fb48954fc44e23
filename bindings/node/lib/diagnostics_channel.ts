import { noteGap } from 'native:host';
import { invalidArgType, validateFunction } from '../../common/coded_errors.ts';

type Name = string | symbol;
type Subscriber = (message: unknown, name: Name) => void;
type Store = { run<T>(value: unknown, action: () => T): T };
type Traced = (...args: unknown[]) => unknown;
type Context = { result?: unknown; error?: unknown };

const builtInChannels =
  /^(tracing:)?(undici:|(http2?|net|udp|module|console|process)\.|(child_process|worker_threads)\b)/;

/** A subscriber's exception must not reach the publisher. */
function shielded<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    process.nextTick(() => {
      throw error;
    });
    return undefined;
  }
}

class Channel {
  readonly name: Name;
  #subscribers: Subscriber[] = [];
  readonly #stores = new Map<Store, (message: unknown) => unknown>();

  constructor(name: Name) {
    this.name = name;
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.length + this.#stores.size > 0;
  }

  subscribe(subscriber: Subscriber): void {
    validateFunction(subscriber, 'subscription');
    if (builtInChannels.test(String(this.name))) noteGap('ignored', `the messages of the channel ${String(this.name)}`);
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber: Subscriber): boolean {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  publish(message: unknown): void {
    for (const subscriber of this.#subscribers) shielded(() => subscriber(message, this.name));
  }

  bindStore(store: Store, transform = (message: unknown) => message): void {
    this.#stores.set(store, transform);
  }

  unbindStore(store: Store): boolean {
    return this.#stores.delete(store);
  }

  runStores(message: unknown, action: Traced, self?: unknown, ...args: unknown[]): unknown {
    const innermost = () => {
      this.publish(message);
      return action.apply(self, args);
    };
    return [...this.#stores].reduce(
      (inner, [store, transform]) =>
        () =>
          store.run(
            shielded(() => transform(message)),
            inner,
          ),
      innermost,
    )();
  }
}

const channels = new Map<Name, Channel>();

function channel(name: Name): Channel {
  if (typeof name !== 'string' && typeof name !== 'symbol') throw invalidArgType('channel', ['string', 'symbol'], name);
  const found = channels.get(name) ?? new Channel(name);
  channels.set(name, found);
  return found;
}

const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'] as const;
type Stage = (typeof stages)[number];

class TracingChannel {
  declare start: Channel;
  declare end: Channel;
  declare asyncStart: Channel;
  declare asyncEnd: Channel;
  declare error: Channel;

  constructor(source: string | Record<Stage, Channel>) {
    for (const stage of stages)
      this[stage] = typeof source === 'string' ? channel(`tracing:${source}:${stage}`) : source[stage];
  }

  get hasSubscribers(): boolean {
    return stages.some((stage) => this[stage].hasSubscribers);
  }

  subscribe(subscribers: Partial<Record<Stage, Subscriber>>): void {
    for (const stage of stages) if (subscribers[stage]) this[stage].subscribe(subscribers[stage]);
  }

  unsubscribe(subscribers: Partial<Record<Stage, Subscriber>>): boolean {
    return stages.map((stage) => !subscribers[stage] || this[stage].unsubscribe(subscribers[stage])).every(Boolean);
  }

  #fail(context: Context, error: unknown): void {
    context.error = error;
    this.error.publish(context);
  }

  #trace(context: Context, action: () => unknown): unknown {
    return this.start.runStores(context, () => {
      try {
        return action();
      } catch (error) {
        this.#fail(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  traceSync(action: Traced, context: Context = {}, self?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return action.apply(self, args);
    return this.#trace(context, () => {
      context.result = action.apply(self, args);
      return context.result;
    });
  }

  tracePromise(action: Traced, context: Context = {}, self?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return action.apply(self, args);
    const settled = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    return this.#trace(context, () =>
      Promise.resolve(action.apply(self, args)).then(
        (result) => {
          context.result = result;
          settled();
          return result;
        },
        (error) => {
          this.#fail(context, error);
          settled();
          return Promise.reject(error);
        },
      ),
    );
  }

  traceCallback(action: Traced, position = -1, context: Context = {}, self?: unknown, ...args: unknown[]): unknown {
    if (!this.hasSubscribers) return action.apply(self, args);
    const callback = args.at(position) as Traced;
    validateFunction(callback, 'callback');
    const traced = (...results: unknown[]) => {
      if (results[0]) this.#fail(context, results[0]);
      else context.result = results[1];
      return this.asyncStart.runStores(context, () => {
        try {
          return callback(...results);
        } finally {
          this.asyncEnd.publish(context);
        }
      });
    };
    return this.#trace(context, () => action.apply(self, args.with(position, traced)));
  }
}

export default {
  Channel,
  channel,
  hasSubscribers: (name: Name): boolean => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name: Name, subscriber: Subscriber): void => channel(name).subscribe(subscriber),
  unsubscribe: (name: Name, subscriber: Subscriber): boolean => channel(name).unsubscribe(subscriber),
  tracingChannel: (source: string | Record<Stage, Channel>) => new TracingChannel(source),
};
