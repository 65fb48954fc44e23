// https://dom.spec.whatwg.org/#mutation-observers
import { queueMicrotask, rules } from 'native:host';
import { runListener } from '../../common/event_target.ts';
import { tagClasses } from '../../common/properties.ts';
import { staticList } from './collections.ts';
import { Node } from './node.ts';
import { ancestry, type Change, observerJob, watchers } from './tree.ts';

interface Options {
  childList?: boolean;
  attributes?: boolean;
  characterData?: boolean;
  subtree?: boolean;
  attributeOldValue?: boolean;
  characterDataOldValue?: boolean;
  attributeFilter?: string[];
}

interface Registration {
  observer: Observer;
  options: Options;
  /** Follows a removed subtree until the next delivery. */
  transient?: boolean;
}

interface Observer {
  age: number;
  records: MutationRecord[];
  nodes: Set<Node>;
  deliver(records: MutationRecord[]): void;
}

export class MutationRecord {
  constructor(change: Change, withOldValue: boolean) {
    Object.assign(
      this,
      { attributeName: null, attributeNamespace: null, previousSibling: null, nextSibling: null },
      change,
      {
        addedNodes: staticList(change.addedNodes ?? []),
        removedNodes: staticList(change.removedNodes ?? []),
        oldValue: withOldValue ? change.oldValue : null,
      },
    );
  }
}

const registrations = new WeakMap<Node, Registration[]>();
const pending = new Set<Observer>();
const followers = new Map<object, () => void>();
let observersMade = 0;

function register(node: Node, registration: Registration): void {
  registrations.set(node, [...(registrations.get(node) ?? []), registration]);
  registration.observer.nodes.add(node);
}

function unregister(observer: Observer, nodes: Iterable<Node>, which: (registration: Registration) => unknown): void {
  for (const node of nodes) {
    registrations.set(
      node,
      registrations.get(node)?.filter((each) => each.observer !== observer || !which(each)) ?? [],
    );
  }
}

function notify(): void {
  observerJob.isQueued = false;
  const due = [...pending];
  const following = [...followers.values()];
  pending.clear();
  followers.clear();
  // DEPARTURE: the standard goes by first record.
  if (rules.observers_by_age) due.sort((a, b) => a.age - b.age);
  for (const observer of due) {
    const records = observer.records.splice(0);
    unregister(observer, observer.nodes, ({ transient }) => transient);
    if (records.length > 0) runListener(() => observer.deliver(records));
  }
  for (const steps of following) steps();
}

function queueJob(): void {
  if (!observerJob.isQueued) queueMicrotask(notify);
  observerJob.isQueued = true;
}

/** Runs `steps` in the observers' job, after them, and once for each `key`. */
export function afterObservers(key: object, steps: () => void): void {
  followers.set(key, steps);
  queueJob();
}

function wants(options: Options, { type, attributeName }: Change): boolean {
  if (type === 'state' || !options[type]) return false;
  return type !== 'attributes' || (options.attributeFilter?.includes(attributeName as string) ?? true);
}

function queueRecords(change: Change): void {
  const wantsOldValue = new Map<Observer, boolean>();
  for (const node of ancestry(change.target)) {
    for (const { observer, options } of registrations.get(node) ?? []) {
      if (options.subtree) {
        for (const removed of change.removedNodes ?? []) register(removed, { observer, options, transient: true });
      }
      if ((node !== change.target && !options.subtree) || !wants(options, change)) continue;
      const old = change.type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
      wantsOldValue.set(observer, Boolean(wantsOldValue.get(observer) || (old && change.type !== 'childList')));
    }
  }
  for (const [observer, withOldValue] of wantsOldValue) {
    observer.records.push(new MutationRecord(change, withOldValue));
    pending.add(observer);
  }
  if (wantsOldValue.size > 0) queueJob();
}

export class MutationObserver {
  readonly #observer: Observer;

  constructor(callback: (records: MutationRecord[], observer: MutationObserver) => void) {
    if (typeof callback !== 'function') throw new TypeError('MutationObserver needs a function');
    const deliver = (records: MutationRecord[]) => callback.call(this, records, this);
    this.#observer = { age: ++observersMade, records: [], nodes: new Set(), deliver };
  }

  observe(target: Node, given: Options = {}): void {
    if (!(target instanceof Node)) throw new TypeError("parameter 1 is not of type 'Node'.");
    const options = {
      attributes: given.attributeOldValue !== undefined || given.attributeFilter !== undefined,
      characterData: given.characterDataOldValue !== undefined,
      ...given,
    };
    if (!options.childList && !options.attributes && !options.characterData) {
      throw new TypeError(
        "The options object must set at least one of 'attributes', 'characterData', or 'childList' to true.",
      );
    }
    unregister(this.#observer, [target], () => true);
    register(target, { observer: this.#observer, options });
  }

  disconnect(): void {
    unregister(this.#observer, this.#observer.nodes, () => true);
    this.#observer.nodes.clear();
    this.takeRecords();
  }

  takeRecords(): MutationRecord[] {
    return this.#observer.records.splice(0);
  }
}

watchers.push(queueRecords);
tagClasses(MutationObserver, MutationRecord);
