// Same-document navigation: https://html.spec.whatwg.org/#navigation-and-session-history.
import { queuesTraversal, queueTraversal } from 'native:scheduling';
import { awaitReply, cancelTask, queueTask } from 'native:web';
import { fire } from '../common/event_target.ts';
import { tagClasses } from '../common/properties.ts';
import { structuredClone } from '../common/structured_clone.ts';
import { unsupported } from '../common/unsupported.ts';
import { type Fire, fireFromTask } from './callbacks.ts';
import { HashChangeEvent, PopStateEvent } from './events.ts';
import { scope } from './global_scope.ts';
import { address, origin } from './origin.ts';

interface Entry {
  href: string;
  state: unknown;
}

const entries: Entry[] = [{ href: address.href, state: null }];
let index = 0;
/** The traversals that the browser has been asked for, oldest first, each with the length that it will report. */
const underWay: { target: Entry; length: number }[] = [];
/** Where the next traversal counts from, if not from the current entry. */
let heading: Entry | undefined;
let reportedLength = 1;
/** The tasks of the traversals that have not started. */
const unstarted = new Set<number>();

const withoutHash = (href: string) => href.split('#')[0];
const resolve = (url: unknown) => new URL(`${url}`, address.href);

function addEntry(entry: Entry, replace: boolean): void {
  address.href = entry.href;
  if (replace) {
    Object.assign(entries[index], entry);
    return;
  }
  entries.splice(++index, entries.length, entry);
  reportedLength = entries.length;
  heading = undefined;
}

/** `popstate` fires at once, and `hashchange` in a task. */
function announce(oldURL: string, fireEvent: Fire): void {
  const { href: newURL, state } = entries[index];
  fireEvent(scope, new PopStateEvent('popstate', { state }));
  if (oldURL === newURL || withoutHash(oldURL) !== withoutHash(newURL)) return;
  queueTask('hashchange', () => fireFromTask(scope, new HashChangeEvent('hashchange', { oldURL, newURL })));
}

export function navigate(url: unknown, replace = false, fireEvent: Fire = fire): void {
  const { href } = resolve(url);
  const oldURL = address.href;
  if (!href.includes('#') || withoutHash(href) !== withoutHash(oldURL)) throw unsupported('Loading another page');
  addEntry({ href, state: null }, replace || href === oldURL);
  announce(oldURL, fireEvent);
}

function finishTraversal(): void {
  const [{ target, length }] = underWay.splice(0, 1);
  if (underWay.length === 0) heading = undefined;
  if (!entries.includes(target) || (target === entries[index] && !queuesTraversal)) return;
  const oldURL = address.href;
  index = entries.indexOf(target);
  address.href = target.href;
  reportedLength = length;
  announce(oldURL, fireFromTask);
}

/** DEPARTURE: browsers choose the entry now, and the standard when the traversal's turn comes. */
function startTraversal(delta: number): void {
  const target = entries[(heading ? entries.indexOf(heading) : index) + delta];
  // In Firefox, one that leads nowhere makes the next count from the current entry.
  if (target || queuesTraversal) heading = target;
  if (!target) return;
  underWay.push({ target, length: entries.length });
  awaitReply('history', finishTraversal);
}

function stateEntry(state: unknown, url: unknown): Entry {
  const target = resolve(url ?? address.href);
  if (target.origin !== origin) throw new DOMException(`${target} is of another origin`, 'SecurityError');
  return { href: target.href, state: structuredClone(state) };
}

export class History {
  get length(): number {
    return queuesTraversal ? entries.length : reportedLength;
  }
  get state(): unknown {
    return entries[index].state;
  }
  pushState(state: unknown, _title: string, url?: unknown): void {
    addEntry(stateEntry(state, url), false);
    for (const task of unstarted) cancelTask(task);
    unstarted.clear();
  }
  replaceState(state: unknown, _title: string, url?: unknown): void {
    addEntry(stateEntry(state, url), true);
  }
  back(): void {
    this.go(-1);
  }
  forward(): void {
    this.go(1);
  }
  go(given = 0): void {
    const delta = given | 0;
    if (delta === 0) location.reload();
    if (queuesTraversal) {
      const task = queueTraversal(() => {
        unstarted.delete(task);
        startTraversal(delta);
      });
      unstarted.add(task);
    } else if (entries[index + delta]) {
      startTraversal(delta);
    }
  }
}

export class Location {
  assign(url: unknown): void {
    navigate(url);
  }
  replace(url: unknown): void {
    navigate(url, true);
  }
  reload(): void {
    throw unsupported('location.reload');
  }
  toString(): string {
    return address.href;
  }
}

for (const part of ['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const) {
  Object.defineProperty(Location.prototype, part, {
    enumerable: true,
    get: () => resolve(address.href)[part],
    set(value: string) {
      const url = part === 'href' ? resolve(value) : Object.assign(resolve(address.href), { [part]: value || '#' });
      if (part !== 'hash' || url.href !== address.href) navigate(url);
    },
  });
}

tagClasses(History, Location);
export const history = new History();
export const location = new Location();
