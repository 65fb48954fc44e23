// The user's work: which lines led to it, and a name for it that other runs and other checkouts share.

import { basename } from 'node:path';
import { authorOf, callerIn, callStack, packageLine } from './frames.ts';
import { now } from './originals.ts';
import { hasDelays, log, plan } from './run.ts';
import { originalLine, type SourceLine } from './sources.ts';

/** The user's code behind a piece of work. */
export interface Origin {
  line?: SourceLine;
  /** The line that called the function in which `line` is. */
  caller?: SourceLine;
  /** The test's file and titles, or nothing outside a test. */
  test: string[];
}

export interface Site extends Origin {
  /** The line in a library, if the user's code did not ask directly. */
  library?: string;
}

/** What sort of work it is decides how it can be delayed: see ../trials.cpp. */
export type Sort = 'timer' | 'repeat' | 'request' | 'query' | 'data' | 'callback' | 'start' | 'clock';

/** The letters of `Point` in ../plan.hpp. */
export type Point = 's' | 'w' | 'h' | 'r' | 'c';

/** Later occurrences of one site are not listed, so that a hot loop does not flood the log. */
const MOST_OCCURRENCES = 200;

/** What the thread is running. Promise jobs count as part of the callback that they follow. */
export const running = {
  origin: undefined as Origin | undefined,
  work: undefined as Work | undefined,
  /** The runner has had its turn since `origin` was seen, so another test may have begun. */
  stale: true,
  /** Counts the loop's callbacks. */
  turn: 0,
};

/** Sets this thread's sites apart from those of others that run the same script. */
let threadName = '';
export function nameThread(name: string) {
  threadName = name;
}

/** The site of the call being made, or nothing if it is the runner's own. */
export function currentSite(frames = callStack()): Site | undefined {
  const lines: SourceLine[] = [];
  let library: string | undefined;
  for (const frame of frames) {
    const name = frame.getFileName();
    const author = authorOf(name);
    if (author === 'user') lines.push(originalLine(frame));
    if (lines.length > 0) continue;
    if (author === 'library') library ??= packageLine(frame);
    if (!library && name?.startsWith('node:internal/modules/')) return undefined;
    if (author !== 'runner') continue;
    // A runner also calls or awaits what a test has returned.
    if (running.origin && (library || frame.isAsync())) break;
    running.stale = true;
    return undefined;
  }
  if (lines.length > 0) {
    const [line] = lines;
    const inTest = lines.findLast(({ test }) => test.length > 0);
    const inherited = running.stale ? [] : (running.origin?.test ?? []);
    running.origin = {
      line,
      caller: lines.find((other) => other.line !== line.line || other.file !== line.file),
      test: inTest ? [basename(inTest.file), ...inTest.test] : inherited,
    };
    running.stale = false;
  }
  return running.origin && { ...running.origin, library };
}

export const isRunners = (frames: NodeJS.CallSite[]) => authorOf(callerIn(frames)?.getFileName()) === 'runner';

/** 32-bit FNV-1a. Tokens store its results, so it must never change. */
function hash(text: string): string {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return (value >>> 0).toString(36).padStart(7, '0');
}

const sites = new Map<string, { key: string; count: number }>();
let lastId = 0;

/** One timer, request, wait for data or clock read. */
export class Work {
  readonly site: Site;
  readonly key: string;
  readonly occurrence: number;
  /** 0 if it is not in the log. */
  #id = 0;

  /** A line counts by its text and its test, not by its number, so that adding a test renames nothing. */
  constructor(sort: Sort, what: string, site: Site, wait = 0) {
    const { line, caller, test, library } = site;
    const name = [threadName, sort, what, line && basename(line.file), line?.text, caller?.text, library, ...test];
    const identity = name.join('\n');
    const known = sites.get(identity) ?? { key: hash(identity), count: 0 };
    sites.set(identity, known);
    this.site = site;
    this.key = known.key;
    this.occurrence = ++known.count;
    // A timer that only a delay brings out shows that the code tries again: see ../retries.hpp.
    const isLogged = plan.survey || (hasDelays && sort === 'timer');
    if (!isLogged || this.occurrence > MOST_OCCURRENCES) return;
    if (this.occurrence === 1) {
      const at = (source?: SourceLine) => [source?.file ?? '', source?.line ?? 0];
      log(
        'site',
        this.key,
        sort,
        what,
        at(line),
        at(caller),
        library ?? '',
        test,
        Boolean(line?.inLoop || caller?.inLoop),
      );
    }
    this.#id = ++lastId;
    log('begin', this.#id, now(), this.key, this.occurrence, running.work ? running.work.#id : 0, wait);
  }

  note(event: 'end' | 'cancel' | 'due', time = now()) {
    if (this.#id !== 0) log(event, this.#id, time);
  }

  /** The plan's delay for one point of this work. Occurrence 0 stands for all. */
  planned(point: Point): Delay | undefined {
    const prefix = point + this.key;
    const place = prefix + (prefix + this.occurrence in plan.delays ? this.occurrence : 0);
    return place in plan.delays ? { place, ms: plan.delays[place] } : undefined;
  }
}

export interface Delay {
  place: string;
  ms: number;
}

/** What to do when the loop calls back for one of Node's resources. */
export const onCallback = new WeakMap<object, () => void>();

export function enter(origin: Origin | undefined, work?: Work) {
  running.origin = origin;
  running.work = work;
  running.stale = origin === undefined;
  running.turn++;
}

/** The work that holds are to wait for, with those that do. Work that has called back is taken out. */
const awaited = new Map(Object.values(plan.until).map((name) => [name, [] as (() => void)[]]));

export function afterCallback(name: string | undefined, action: () => void) {
  if (name === undefined) return;
  if (awaited.has(name)) awaited.get(name)?.push(action);
  else action();
}

export function finish(work: Work) {
  work.note('end');
  if (awaited.size > 0) {
    const name = work.key + work.occurrence;
    for (const action of awaited.get(name) ?? []) action();
    awaited.delete(name);
  }
  enter(work.site, work);
}
