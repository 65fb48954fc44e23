// Prioritized task scheduling: https://wicg.github.io/scheduling-apis/.
import { currentContext, enterContext } from 'native:async_context';
import { cancelTask, moveTask, type Priority, queueTask, type TaskKind } from 'native:web';
import type { AbortSignal } from '../common/abort.ts';
import { tagClasses } from '../common/properties.ts';
import { checkPriority, priorityStates } from './task_priorities.ts';

/** What `yield` inherits, as the async context. */
interface SchedulingState {
  priority?: Priority;
  signal?: AbortSignal;
}

interface Options extends SchedulingState {
  delay?: number;
}

function enterSchedulingState(state: SchedulingState): void {
  // With nothing to inherit, promises are left as they are.
  if (!state.signal && (state.priority ?? 'user-visible') === 'user-visible') return;
  (require('../language/async_context.ts') as typeof import('../language/async_context.ts')).carryContextToReactions();
  enterContext(state);
}

const aborting = () => require('../common/abort.ts') as typeof import('../common/abort.ts');

function abortStepsOf(signal: AbortSignal): Set<() => void> {
  const steps = aborting().abortSteps.get(signal) ?? new Set();
  aborting().abortSteps.set(signal, steps);
  return steps;
}

function checkOptions(options: Options | null = null): Options {
  if (typeof options !== 'object') throw new TypeError("The provided value is not of type 'SchedulerPostTaskOptions'.");
  const { delay: givenDelay = 0, priority, signal } = options ?? {};
  const delay = Math.trunc(givenDelay);
  if (!(delay >= 0 && delay <= Number.MAX_SAFE_INTEGER)) {
    throw new TypeError("Value is outside the 'unsigned long long' value range.");
  }
  if (signal !== undefined && !(signal instanceof aborting().AbortSignal)) {
    throw new TypeError("Failed to convert value to 'AbortSignal'.");
  }
  return { delay, signal, priority: priority === undefined ? undefined : checkPriority(priority) };
}

function schedule(callback: () => unknown, options: () => Options, suffix: '' | ' continuation'): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const { priority, signal, delay } = options();
    signal?.throwIfAborted();
    const abortSteps = signal && abortStepsOf(signal);
    const followed = signal && !priority ? priorityStates.get(signal) : undefined;
    const kind = (): TaskKind => `${priority ?? followed?.priority ?? 'user-visible'}${suffix}`;
    const follow = () => moveTask(id, kind());
    const abort = () => {
      cancelTask(id);
      reject(signal?.reason);
    };
    const run = () => {
      followed?.followers.delete(follow);
      try {
        enterSchedulingState({ priority, signal });
        resolve(callback());
      } catch (error) {
        reject(error);
      }
      abortSteps?.delete(abort);
    };
    const id = queueTask(kind(), run, delay);
    followed?.followers.add(follow);
    abortSteps?.add(abort);
  });
}

export class Scheduler {
  postTask(callback: () => unknown, options?: Options): Promise<unknown> {
    if (typeof callback !== 'function') return Promise.reject(new TypeError('postTask needs a function'));
    return schedule(callback, () => checkOptions(options), '');
  }

  yield(): Promise<unknown> {
    const inherited = () => (currentContext() ?? {}) as SchedulingState;
    return schedule(() => {}, inherited, ' continuation');
  }
}

tagClasses(Scheduler);
export const scheduler = new Scheduler();
