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
  | {
      type: 'queue';
      work: number;
      queue: Queue;
      due?: number;
      unref?: true;
      lengthenedBy?: RuleId;
      stack?: number;
      /** Absent for a job. */
      time?: number;
    }
  /** Cleared or cancelled: it leaves its queue and never runs. */
  | { type: 'drop'; work: number; stack?: number }
  /** `stack` indexes `Trace.stacks`. */
  | { type: 'print'; stream: 'stdout' | 'stderr'; text: string; stack?: number; time?: number }
  /**
   * The loop looks for I/O (Node's poll phase) or for a task. `timeout` is how long it was prepared to block, null for
   * no limit, and `rule` says why; `waited` is how long it did. `alive` says what keeps it going, as in `2 timers`.
   */
  | { type: 'wait'; timeout: number | null; waited: number; rule: RuleId; alive: string[]; time: number }
  /** `changes` are the styles and text that reached the screen, one line each. */
  | { type: 'paint'; changes: string[]; time: number }
  /** A rule that took effect without running a callback, or work that was left at the end. */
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
  /** Syntax errors, uncaught exceptions, failed tests, and what keeps a run from ending. */
  errors?: TraceError[];
  /** In the playground: what the page's body held when it was last painted. */
  page?: PageElement[];
}

export interface TraceError {
  message: string;
  /** The user's line. */
  at: Place;
  /** Index of the step that reports it; the number of steps if it is a limit that stopped the run. */
  step: number;
  /** How many of that step's `print` events come before the report. */
  printsBefore: number;
}

export interface PageElement {
  tag: string;
  /** As `--input` takes it. */
  selector: string;
  /** Without that of its children. */
  text: string;
  children: PageElement[];
}

/** An order of `races --json`, with the trace of its schedule. */
export interface TracedOrder {
  stdout: string;
  stderr: string;
  exitCode: number | null;
  schedule: string;
  stoppedBy?: string;
  /** The command that prints this order again. */
  replay?: string;
  /** The first line of output, from 1, in which it differs from the typical order, and how it does. */
  line?: number;
  heading?: string;
  /** In plain words, what makes it depart from the typical order. */
  causes?: string[];
  /** The first step in which it does something else than the typical order: in its own trace, and in that one's. */
  fork?: { step: number; typicalStep: number };
  /** In a lesson: for each line, a sentence on what prints it. */
  printers?: string[];
  /** In a lesson: `reasons[a][n]` says why line `a`, from 0, comes before line `a + n + 1`. */
  reasons?: string[][];
  /**
   * Absent if the run cannot be traced, and in the playground's reply past the first orders. In a long list, later
   * traces leave out the `sources` that the typical one has.
   */
  trace?: Trace;
}

/** A test that fails, or a script that fails in some of its orders. */
export interface Failure {
  verdict: 'flaky' | 'failing';
  name: string;
  message: string;
  /** `file:line` of a test's failed assertion. */
  at?: string;
  /** Index of an order in which it fails. */
  order: number;
  /** The race, its causes and the delay that it takes. */
  facts: { label: string; text: string }[];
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
  failures?: Failure[];
  /** For a test file: `1 flaky, 3 stable`. */
  tally?: string;
}

/** Where two hosts differ, and why. */
export interface Reasons {
  /** The first line of output that differs, from 1. */
  line: number;
  /** The first of `rules`: ids of rules, or names of the switches in which Node's releases differ. */
  rule: string | null;
  rules?: string[];
  /** The Node release that changed it. */
  release?: number | null;
  /** The reason in a sentence or two. */
  text: string;
}

/** How the sets of orders of two hosts relate. */
export interface Difference extends Reasons {
  hosts: [string, string];
  verdict: 'different' | 'overlapping' | 'lacks';
  /** The two orders that show it, one for each host. */
  schedules: [string, string];
  /** Each stretch of lines in which those two differ. */
  parts: (Reasons & { heading: string })[];
}

/** Indexes a result's hosts, and that host's orders. */
export interface Run {
  host: number;
  order: number;
}

export interface Comparison {
  same: boolean;
  complete: boolean;
  headline: string;
  /** Hosts that have the same orders share a column. `runs` is its order on each of them. */
  columns: { label: string; frequency: string; runs: Run[] }[];
  differences: Difference[];
}

/** The answer of `explain --why`. */
export interface Why {
  /** `steps` are those that lead to the line. */
  first: { text: string; steps: number[] };
  second: { text: string; steps: number[] };
  /** Which line of the output the first is, from 1. */
  line: number;
  heading: string;
  /** What happened, and then the sentence of each of `rules`. */
  reason: string;
  rules: RuleId[];
  verdict: 'guaranteed' | 'race' | 'undecided';
  /** The verdict in a few lines. */
  certainty: string;
  /** The token of an order that prints them the other way round. */
  flippedBy: string | null;
}

export interface Detail {
  /** Stop at phases in which nothing runs. */
  emptyPhases: boolean;
  /** Stop at the steps inside packages and built-ins. */
  internals: boolean;
}

/** One run. If it is that of a schedule, the typical order comes with it, and is the first that `failures` count. */
interface Explanation {
  trace: Trace;
  order: TracedOrder;
  typical?: TracedOrder;
  failures: Failure[];
  detail: Detail;
  why?: Why;
}

/** What `--html` embeds. */
export type ViewerDocument = { version: typeof TRACE_VERSION; file: string } & (
  | ({ view: 'explain' } & Explanation)
  | { view: 'races'; races: TracedRaces }
  | ({ view: 'compare'; hosts: TracedRaces[] } & Comparison)
);
