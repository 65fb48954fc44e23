// A trace, unrolled into the moments that the viewer stops at. Everything that changes is stamped with the moment
// at which it does, so any moment can be drawn directly, without replaying those before it.

import type { Detail, Phase, Queue, Step, Trace, TraceError, TraceEvent } from '../trace_format.ts';
import { Colouring, type Span } from './colours.ts';
import { RINGS, type Station, stationOfPhase, stationOfStep } from './stations.ts';
import { linesOf } from './text.ts';

/** A point in a trace that does not depend on what is folded: 0 begins the step, and events before it are negative. */
export interface Position {
  step: number;
  part: number;
}

export const START: Position = { step: 0, part: 0 };

export type Happening =
  TraceEvent | { type: 'begin' } | { type: 'fold'; steps: number; inside: Set<string> } | { type: 'end' };

export interface Moment extends Position {
  what: Happening;
  /** The step that is running; none between steps. */
  running: Step | undefined;
  phase: Phase;
  station: Station;
  iteration: number;
  time: number;
  /** Ring segments passed since the start, so that the ring's marker only ever moves forward. */
  travelled: number;
}

/** One stay of a piece of work in a queue, over the moments from `from` up to but not including `until`. */
export interface Stay {
  work: number;
  from: number;
  until: number;
  due: number | undefined;
  unref: boolean;
  folded: boolean;
}

export interface OutputLine {
  /** A line can be written bit by bit. */
  spans: (Span & { moment: number })[];
  stream: 'stdout' | 'stderr';
  /** When it begins. */
  moment: number;
}

export interface Paint {
  changes: string[];
  time: number;
  moment: number;
}

export interface Timeline {
  trace: Trace;
  moments: Moment[];
  /** In order of arrival; timers by deadline. */
  queues: Map<Queue, Stay[]>;
  output: OutputLine[];
  paints: Paint[];
}

class TimelineBuilder {
  readonly #timeline: Timeline;
  readonly #detail: Detail;
  readonly #foldedWork = new Set<number | undefined>();
  readonly #stays = new Map<number, Stay>();
  readonly #unfinishedLines = new Map<OutputLine['stream'], OutputLine>();
  readonly #colourings = { stdout: new Colouring(), stderr: new Colouring() };
  #phase: Phase;
  #iteration = 0;
  #time = 0;
  #travelled = -1;

  constructor(trace: Trace, detail: Detail) {
    this.#timeline = { trace, moments: [], queues: new Map(), output: [], paints: [] };
    this.#detail = detail;
    this.#phase = trace.loop === 'node' ? 'main' : 'task';
    for (const step of trace.steps) if (this.#isFolded(step)) this.#foldedWork.add(step.work);
  }

  build(): Timeline {
    const { steps, after } = this.#timeline.trace;
    steps.forEach((step, index) => {
      this.#between(step.before ?? [], index);
      this.#run(step, index);
    });
    this.#between(after, steps.length);
    this.#phase = 'exit';
    this.#stop({ type: 'end' }, steps.length, 0);
    this.#timeline.queues.get('timers')?.sort((a, b) => (a.due ?? 0) - (b.due ?? 0));
    return this.#timeline;
  }

  #isFolded(step: Step): boolean {
    return step.inside !== undefined && !this.#detail.internals;
  }

  /** The moment that the next stop will make, which is the first to show a change made now. */
  get #next(): number {
    return this.#timeline.moments.length;
  }

  /** A browser's ring has a place for microtasks, where it stays until the next task. */
  get #stationBetweenSteps(): Station {
    const { loop } = this.#timeline.trace;
    const isOnRing = loop === 'browser' && this.#phase !== 'exit' && this.#travelled >= 0;
    return isOnRing ? RINGS.browser[this.#travelled % RINGS.browser.length].station : stationOfPhase(this.#phase);
  }

  #between(events: TraceEvent[], step: number): void {
    events.forEach((event, index) => {
      this.#apply(event);
      if (this.#isWorthAStop(event)) this.#stop(event, step, index - events.length);
    });
  }

  #run(step: Step, index: number): void {
    this.#phase = step.phase;
    this.#iteration = step.iteration;
    this.#time = step.time;
    this.#travelTo(stationOfPhase(step.phase), stationOfStep(step));
    if (this.#isFolded(step)) {
      this.#fold(step, index);
      return;
    }
    this.#leave(step.work);
    this.#stop({ type: 'begin' }, index, 0, step);
    step.during?.forEach((event, part) => {
      this.#apply(event);
      if (this.#isWorthAStop(event)) this.#stop(event, index, part + 1, step);
    });
  }

  /** Folded steps in a row share one moment, which shows the state after the last of them. */
  #fold(step: Step, index: number): void {
    const { moments } = this.#timeline;
    const previous = moments.at(-1)?.what;
    const fold = previous?.type === 'fold' ? previous : { type: 'fold' as const, steps: 0, inside: new Set<string>() };
    if (fold === previous) moments.pop();
    this.#leave(step.work);
    fold.steps++;
    fold.inside.add(step.inside ?? '');
    for (const event of step.during ?? []) this.#apply(event);
    this.#stop(fold, index, 0);
  }

  #isWorthAStop(event: TraceEvent): boolean {
    switch (event.type) {
      case 'phase':
        return this.#detail.emptyPhases && event.phase !== 'main';
      case 'wait':
        return event.waited > 0 || this.#detail.emptyPhases;
      case 'queue':
      case 'drop':
        return !this.#foldedWork.has(event.work) || (event.stack !== undefined && this.#isUsersWork(event.work));
      case 'print':
      case 'paint':
      case 'note':
        return true;
      default:
        return false;
    }
  }

  #isUsersWork(work: number): boolean {
    return this.#timeline.trace.work[work].queuedAt !== null;
  }

  #apply(event: TraceEvent): void {
    switch (event.type) {
      case 'phase':
        this.#phase = event.phase;
        this.#iteration = event.iteration;
        this.#time = event.time;
        this.#travelTo(stationOfPhase(event.phase));
        break;
      case 'queue':
        this.#time = Math.max(this.#time, event.time ?? 0);
        this.#leave(event.work);
        this.#join(event);
        break;
      case 'drop':
        this.#leave(event.work);
        break;
      case 'print':
        this.#time = Math.max(this.#time, event.time ?? 0);
        this.#print(event.stream, event.text);
        break;
      case 'wait':
        this.#time = event.time;
        if (this.#timeline.trace.loop === 'browser') this.#awaitTask();
        break;
      case 'paint':
        this.#time = event.time;
        this.#timeline.paints.push({ changes: event.changes, time: event.time, moment: this.#next });
        break;
    }
  }

  #awaitTask(): void {
    this.#phase = 'task';
    this.#travelTo('task');
  }

  /** Moves to the last of these stations that is on the ring. */
  #travelTo(...stations: Station[]): void {
    const ring = RINGS[this.#timeline.trace.loop];
    const target = stations.map((station) => ring.findIndex((s) => s.station === station)).findLast((i) => i >= 0);
    if (target === undefined) return;
    while (this.#travelled % ring.length !== target) this.#travelled++;
  }

  #join({ work, queue, due, unref }: Extract<TraceEvent, { type: 'queue' }>): void {
    const folded = this.#foldedWork.has(work) && !this.#isUsersWork(work);
    const stay = { work, from: this.#next, until: Number.POSITIVE_INFINITY, due, unref: unref === true, folded };
    this.#stays.set(work, stay);
    const { queues } = this.#timeline;
    if (!queues.has(queue)) queues.set(queue, []);
    queues.get(queue)?.push(stay);
  }

  #leave(work: number | undefined): void {
    if (work === undefined) return;
    const stay = this.#stays.get(work);
    if (stay) stay.until = this.#next;
    this.#stays.delete(work);
  }

  #print(stream: OutputLine['stream'], text: string): void {
    for (const [piece] of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
      const line = this.#unfinishedLines.get(stream) ?? { spans: [], stream, moment: this.#next };
      if (!this.#unfinishedLines.delete(stream)) this.#timeline.output.push(line);
      const spans = this.#colourings[stream].spansOf(piece.replace(/\r?\n/, ''));
      for (const span of spans) line.spans.push({ ...span, moment: this.#next });
      if (!piece.endsWith('\n')) this.#unfinishedLines.set(stream, line);
    }
  }

  #stop(what: Happening, step: number, part: number, running?: Step): void {
    this.#timeline.moments.push({
      what,
      step,
      part,
      running,
      phase: this.#phase,
      station: running ? stationOfStep(running) : this.#stationBetweenSteps,
      iteration: this.#iteration,
      time: this.#time,
      travelled: this.#travelled,
    });
  }
}

export function buildTimeline(trace: Trace, detail: Detail): Timeline {
  return new TimelineBuilder(trace, detail).build();
}

/** The first moment at or after a position, or else the last moment. */
export function momentAt({ moments }: Timeline, { step, part }: Position): number {
  let [low, high] = [0, moments.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const moment = moments[middle];
    if (moment.step > step || (moment.step === step && moment.part >= part)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The nearest moment in a direction at which a callback begins, or else that end of the timeline. */
export function nearestCallback({ moments }: Timeline, from: number, direction: 1 | -1): number {
  let index = from;
  while (moments[index + direction]) {
    index += direction;
    if (moments[index].part === 0) break;
  }
  return index;
}

export function waitingAt(timeline: Timeline, queue: Queue, moment: number): Stay[] {
  return timeline.queues.get(queue)?.filter((stay) => stay.from <= moment && moment < stay.until) ?? [];
}

/** Where a line of standard output, counted from 0, is printed. Past the last line, that is the end of the run. */
export function positionOfLine(trace: Trace, line: number): Position {
  let finished = 0;
  for (const [step, { during = [] }] of trace.steps.entries()) {
    for (const [index, event] of during.entries()) {
      if (event.type !== 'print' || event.stream !== 'stdout') continue;
      if (finished + linesOf(event.text).length > line) return { step, part: index + 1 };
      finished += event.text.split('\n').length - 1;
    }
  }
  return { step: trace.steps.length, part: 0 };
}

/** Where an error's report is printed. */
export function positionOfError(trace: Trace, { step, printsBefore }: TraceError): Position {
  const prints = (trace.steps[step]?.during ?? []).flatMap(({ type }, index) => (type === 'print' ? index + 1 : []));
  return { step, part: prints[printsBefore] ?? 0 };
}

/** The moments at which an error is reported, or something else is written to standard error. */
export function errorMoments(timeline: Timeline): number[] {
  const { trace, output, moments } = timeline;
  const errors = trace.errors ?? [];
  const steps = new Set(errors.map(({ step }) => step));
  const others = output.filter(({ stream, moment }) => stream === 'stderr' && !steps.has(moments[moment].step));
  const reported = errors.map((error) => momentAt(timeline, positionOfError(trace, error)));
  return [...new Set([...reported, ...others.map(({ moment }) => moment)])].sort((a, b) => a - b);
}
