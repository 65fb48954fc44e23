// What `explain --json` prints and what a viewer file embeds. People store these documents, so within a version
// fields are only ever added, and a reader skips events whose type it does not know.
//
// Queues are kept as changes, not snapshots: their contents at any point are the work of the `queue` events so far,
// less the work that has been dropped or has run. Times are virtual milliseconds since the process or page started.

export const TRACE_VERSION = 1;

export type NodePhase = 'main' | 'timers' | 'pending' | 'idle' | 'prepare' | 'poll' | 'check' | 'close' | 'exit';
export type BrowserPhase = 'task' | 'render' | 'idle';
export type Phase = NodePhase | BrowserPhase;

/** A key of `Trace.rules`, such as `check.batch`. */
export type RuleId = string;

export interface Rule {
  title: string;
  /** The rule in a sentence, as plain text. */
  text: string;
}

/** Lines count from 1. `file` is a `Source.file` unless that source was too large to include. */
export interface Place {
  file: string;
  line: number;
}

export interface Frame extends Place {
  /** Empty for an anonymous function and for a script's top level. */
  name: string;
}

export interface Source {
  file: string;
  text: string;
}

/**
 * Where work waits. `pool` holds requests that the thread pool has yet to finish, and `microtasks` both promise jobs
 * and `queueMicrotask` callbacks. A browser has one queue for each task source, named `task:` and the source.
 */
export type Queue =
  | 'ticks'
  | 'microtasks'
  | 'timers'
  | 'pool'
  | 'pending'
  | 'poll'
  | 'check'
  | 'close'
  | 'frame'
  | 'idle'
  | `task:${string}`;

/** One callback that was queued. Each run of an interval is a piece of work of its own. */
export interface Work {
  /** Open-ended: `script`, `nextTick`, `microtask`, `timeout`, `interval`, `immediate`, `io`, `message`, `frame`… */
  kind: string;
  /** For people: `setTimeout(save, 10)`, `then(show)`, `await in main`, `fs.stat`. */
  name: string;
  /** The user's line that queued it; for an `await`, the line of the `await`. */
  queuedAt: Place | null;
  /** Index of the step during which it was queued. */
  queuedBy?: number;
}

export type TraceEvent =
  /** The loop enters a phase, whether or not anything runs in it. */
  | { type: 'phase'; phase: Phase; iteration: number; time: number }
  /** `work` indexes `Trace.work`. It joins the back of `queue`, and leaves the queue that held it, if any. */
  | { type: 'queue'; work: number; queue: Queue; due?: number; unref?: true; lengthenedBy?: RuleId; stack?: number }
  /** Cleared or cancelled: it leaves its queue and never runs. */
  | { type: 'drop'; work: number; stack?: number }
  /** `stack` indexes `Trace.stacks`. */
  | { type: 'print'; stream: 'stdout' | 'stderr'; text: string; stack?: number }
  /**
   * The loop looks for I/O (Node's poll phase) or for a task. `timeout` is how long it was prepared to block, null for
   * no limit, and `rule` says why; `waited` is how long it did. `alive` says what keeps it going, as in `2 timers`.
   */
  | { type: 'wait'; timeout: number | null; waited: number; rule: RuleId; alive: string[]; time: number }
  /** `changes` are the styles and text that reached the screen, one line each. */
  | { type: 'paint'; changes: string[]; time: number }
  /** A rule that took effect without running a callback, or a delay that the schedule put in. */
  | { type: 'note'; text: string; rule?: RuleId };

/** One callback, tick or job, or the script itself. Steps never nest. */
export interface Step {
  /** The turn of the loop; 0 before the first. */
  iteration: number;
  /** For a tick or a job, the phase that it was drained in. */
  phase: Phase;
  kind: string;
  name: string;
  queuedAt: Place | null;
  /** Why it ran now. */
  rule: RuleId;
  stdout: string;
  stderr?: string;
  /** When it began. */
  time: number;
  /** Index into `Trace.work`: this work leaves its queue as the step begins. Absent if it was never in a queue. */
  work?: number;
  /** Where its code begins, or resumes after an `await`. */
  startsAt?: Place;
  /** Set when it ran none of the user's code and printed nothing: the package, or `built-in`. Folded by default. */
  inside?: string;
  /** What the loop did between the previous step and this one. */
  before?: TraceEvent[];
  /** What the step did, in order. Its `print` events add up to `stdout` and `stderr`. */
  during?: TraceEvent[];
}

export interface Trace {
  version: typeof TRACE_VERSION;
  /** As `--host` takes it. */
  host: string;
  /** For people: `Node 24`, `Chromium`. */
  hostLabel: string;
  loop: 'node' | 'browser';
  /** The token that replays this run. */
  schedule: string;
  steps: Step[];
  /** What the loop did after the last step. */
  after: TraceEvent[];
  work: Work[];
  /** Call stacks, innermost frame first, without the frames of built-ins. */
  stacks: Frame[][];
  /** The rules that this trace names. */
  rules: Record<RuleId, Rule>;
  /** The entry file first, then every other file that a place names. */
  sources: Source[];
  /** Null when a limit stopped the run; `stoppedBy` is then that limit's name. */
  exitCode: number | null;
  stoppedBy: string | null;
  /** Sentences to show with the trace: that it was cut, that a limit stopped the run. */
  notices: string[];
  /** Syntax errors and uncaught exceptions, each at the user's line. */
  errors?: { message: string; at: Place }[];
}

/** An order of `races --json`, with the trace of its schedule. */
export interface TracedOrder {
  stdout: string;
  stderr: string;
  exitCode: number | null;
  schedule: string;
  /** In plain words, what makes it depart from the typical order. */
  causes?: string[];
  /** Absent past the first orders of a long list, to keep the file small. */
  trace?: Trace;
}

/** `races --json` with traces. The typical order comes first. */
export interface TracedRaces {
  host: string;
  hostLabel: string;
  complete: boolean;
  /** If it is not complete: each cause, with its line and the way out. */
  whyIncomplete?: string;
  stoppedBy: string | null;
  jitter: number;
  runs: number;
  orders: TracedOrder[];
  /** In a comparison: the API that the script uses and this host lacks. */
  lacks?: string;
}

/** How the sets of orders of two hosts relate, and why. */
export interface Difference {
  hosts: [string, string];
  verdict: 'different' | 'overlapping' | 'lacks';
  /** The first line of output that differs, from 1. */
  line: number;
  /** The first of `rules`: ids of rules, or names of the switches in which Node's releases differ. */
  rule: string | null;
  rules?: string[];
  /** The Node release that changed it. */
  release?: number | null;
  /** The two orders that show it, one for each host. */
  schedules?: [string, string];
  /** The reason in a sentence or two. */
  text: string;
}

/** What `--html` embeds. */
export type ViewerDocument = { version: typeof TRACE_VERSION; file: string } & (
  | { view: 'explain'; trace: Trace }
  | { view: 'races'; races: TracedRaces }
  | { view: 'compare'; same: boolean; complete: boolean; hosts: TracedRaces[]; differences: Difference[] }
);
