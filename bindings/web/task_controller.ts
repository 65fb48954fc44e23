// https://wicg.github.io/scheduling-apis/#sec-task-controller
import type { Priority } from 'native:web';
import { AbortController, AbortSignal } from '../common/abort.ts';
import { DOMException } from '../common/dom_exception.ts';
import { defineEventHandler, fire } from '../common/event_target.ts';
import { tagClasses } from '../common/properties.ts';
import { TaskPriorityChangeEvent } from './events.ts';
import { checkPriority, type PriorityState, priorityStates } from './task_priorities.ts';

/** For a controller's signal, those from `TaskSignal.any` that take its priority. They share its list. */
const dependents = new WeakMap<AbortSignal, AbortSignal[]>();
const changing = new WeakSet<AbortSignal>();

function makeTaskSignal(signal: AbortSignal, priority: unknown): TaskSignal {
  priorityStates.set(signal, { priority: checkPriority(priority), followers: new Set() });
  return Object.setPrototypeOf(signal, TaskSignal.prototype);
}

function changePriority(signal: AbortSignal, priority: Priority): void {
  const state = priorityStates.get(signal) as PriorityState;
  const previousPriority = state.priority;
  state.priority = priority;
  for (const follow of state.followers) follow();
  if (priority !== previousPriority) fire(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
}

export class TaskSignal extends AbortSignal {
  get priority(): Priority | undefined {
    return priorityStates.get(this)?.priority;
  }

  static any(signals: Iterable<AbortSignal>, init?: { priority?: Priority | TaskSignal } | null): TaskSignal {
    const { priority = 'user-visible' } = init ?? {};
    if (!(priority instanceof TaskSignal)) return makeTaskSignal(AbortSignal.any(signals), priority);
    const signal = makeTaskSignal(AbortSignal.any(signals), priority.priority);
    const siblings = dependents.get(priority) ?? [];
    siblings.push(signal);
    dependents.set(signal, siblings);
    return signal;
  }
}

export class TaskController extends AbortController {
  constructor(init?: { priority?: Priority } | null) {
    super();
    const { priority = 'user-visible' } = init ?? {};
    dependents.set(makeTaskSignal(this.signal, priority), []);
  }

  setPriority(given: Priority): void {
    const { signal } = this;
    const priority = checkPriority(given);
    if (changing.has(signal)) {
      throw new DOMException('Cannot change priority when a prioritychange event is in progress.', 'NotAllowedError');
    }
    if (priority === priorityStates.get(signal)?.priority) return;
    changing.add(signal);
    changePriority(signal, priority);
    for (const dependent of dependents.get(signal) ?? []) changePriority(dependent, priority);
    changing.delete(signal);
  }
}

defineEventHandler(TaskSignal.prototype, 'prioritychange');
tagClasses(TaskSignal, TaskController);
