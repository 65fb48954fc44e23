// The names and colours that the page gives to phases and queues.

import type { Phase, Queue, Step, Trace } from '../trace_format.ts';

/** A part of the loop that has a colour of its own: `--station-NAME` in the style sheet. */
export type Station = Exclude<Phase, 'prepare'> | 'ticks' | 'microtasks' | 'pool';

export interface Segment {
  station: Station;
  label: string;
}

export const RINGS: Record<Trace['loop'], Segment[]> = {
  node: [
    { station: 'timers', label: 'timers' },
    { station: 'pending', label: 'pending' },
    { station: 'idle', label: 'idle, prepare' },
    { station: 'poll', label: 'poll' },
    { station: 'check', label: 'check' },
    { station: 'close', label: 'close' },
  ],
  browser: [
    { station: 'task', label: 'task' },
    { station: 'microtasks', label: 'microtasks' },
    { station: 'render', label: 'rendering' },
    { station: 'idle', label: 'idle' },
  ],
};

/** The queues that are always drawn. A browser's task queues join them as a trace uses them. */
export const STANDING_QUEUES: Record<Trace['loop'], Queue[]> = {
  node: ['ticks', 'microtasks', 'timers', 'pending', 'poll', 'check', 'close', 'pool'],
  browser: ['microtasks', 'timers', 'frame', 'idle'],
};

const TASK_PREFIX = 'task:';

export function isTaskQueue(queue: Queue): queue is `task:${string}` {
  return queue.startsWith(TASK_PREFIX);
}

export function queueLabel(queue: Queue, loop: Trace['loop']): string {
  if (isTaskQueue(queue)) return `${queue.slice(TASK_PREFIX.length)} tasks`;
  if (queue === 'microtasks' && loop === 'node') return 'promise jobs';
  if (queue === 'pool') return 'thread pool';
  if (queue === 'frame') return 'next frame';
  return queue;
}

export function stationOfQueue(queue: Queue): Station {
  if (isTaskQueue(queue)) return 'task';
  return queue === 'frame' ? 'render' : queue;
}

export function stationOfPhase(phase: Phase): Station {
  return phase === 'prepare' ? 'idle' : phase;
}

export function stationOfStep(step: Step): Station {
  if (step.kind === 'nextTick') return 'ticks';
  return step.kind === 'microtask' ? 'microtasks' : stationOfPhase(step.phase);
}

/** The style that gives an element, and all inside it, the colour of a station. */
export function tint(station: Station): Record<string, string> {
  return { '--tint': `var(--station-${station})` };
}
