// The priority of a TaskSignal: https://wicg.github.io/scheduling-apis/#sec-task-signal.
import type { Priority } from 'native:web';

const priorities: readonly string[] = ['user-blocking', 'user-visible', 'background'];

export interface PriorityState {
  priority: Priority;
  /** Each moves a waiting task, before any listener hears of the change. */
  followers: Set<() => void>;
}

export const priorityStates = new WeakMap<object, PriorityState>();

export function checkPriority(value: unknown): Priority {
  const name = `${value}`;
  if (priorities.includes(name)) return name as Priority;
  throw new TypeError(`The provided value '${name}' is not a valid enum value of type TaskPriority.`);
}
