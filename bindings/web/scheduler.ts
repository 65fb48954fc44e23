// Prioritized task scheduling: https://wicg.github.io/scheduling-apis/.
import { cancelTask, currentTask, moveTask, type Priority, queueTask, type TaskKind } from 'native:web';
import type { AbortSignal } from '../common/abort.ts';
import { tagClasses } from '../common/properties.ts';

export const priorities: readonly Priority[] = ['user-blocking', 'user-visible', 'background'];

interface Options {
  priority?: Priority;
  signal?: AbortSignal & { priority?: Priority };
  delay?: number;
}

/** The options of the posted task that is running, which `yield` inherits. They last through its microtasks. */
let inherited: { task: number; options: Options } | undefined;

export function checkPriority(priority: Priority): Priority {
  if (priorities.includes(priority)) return priority;
  throw new TypeError(`The provided value '${priority}' is not a valid enum value of type TaskPriority.`);
}

function schedule(callback: () => unknown, options: Options, suffix: '' | ' continuation'): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const { priority, signal, delay } = options;
    signal?.throwIfAborted();
    const kind = (): TaskKind => `${checkPriority(priority ?? signal?.priority ?? 'user-visible')}${suffix}`;
    const follow = () => moveTask(id, kind());
    const abort = () => {
      cancelTask(id);
      reject(signal?.reason);
    };
    const run = () => {
      inherited = { task: currentTask(), options: { priority, signal } };
      try {
        resolve(callback());
      } catch (error) {
        reject(error);
      }
      signal?.removeEventListener('prioritychange', follow);
      signal?.removeEventListener('abort', abort);
    };
    const id = queueTask(kind(), run, delay);
    signal?.addEventListener('prioritychange', follow);
    signal?.addEventListener('abort', abort);
  });
}

export class Scheduler {
  postTask(callback: () => unknown, options?: Options): Promise<unknown> {
    if (typeof callback !== 'function') return Promise.reject(new TypeError('postTask needs a function'));
    return schedule(callback, options ?? {}, '');
  }

  yield(): Promise<unknown> {
    return schedule(() => {}, inherited?.task === currentTask() ? inherited.options : {}, ' continuation');
  }
}

tagClasses(Scheduler);
export const scheduler = new Scheduler();
