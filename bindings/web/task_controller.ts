// https://wicg.github.io/scheduling-apis/#sec-task-controller
import type { Priority } from 'native:web';
import { AbortController, AbortSignal } from '../common/abort.ts';
import { defineEventHandler, fire } from '../common/event_target.ts';
import { tagClasses } from '../common/properties.ts';
import { TaskPriorityChangeEvent } from './events.ts';
import { checkPriority } from './scheduler.ts';

const signalPriorities = new WeakMap<AbortSignal, Priority>();

export class TaskSignal extends AbortSignal {
  get priority(): Priority | undefined {
    return signalPriorities.get(this);
  }
}

export class TaskController extends AbortController {
  constructor({ priority = 'user-visible' }: { priority?: Priority } = {}) {
    super();
    signalPriorities.set(Object.setPrototypeOf(this.signal, TaskSignal.prototype), checkPriority(priority));
  }

  setPriority(priority: Priority): void {
    const previousPriority = signalPriorities.get(this.signal);
    if (checkPriority(priority) === previousPriority) return;
    signalPriorities.set(this.signal, priority);
    fire(this.signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
  }
}

defineEventHandler(TaskSignal.prototype, 'prioritychange');
tagClasses(TaskSignal, TaskController);
