// Each file operation is written once, as a generator of system calls, and run in any of Node's three forms. In the
// two asynchronous forms every call is one trip through the pool, so the generators also fix the number of trips.
import { countSpared, perform, promised, type SystemCalls, submit, submitNext } from 'native:fs';
import { noteGap } from 'native:host';

export type Form = 'sync' | 'callback' | 'promise';

type Step = { name: keyof SystemCalls; args: unknown[] } | 'tick';
export type Steps<T> = Generator<Step, T, unknown>;

// biome-ignore lint/suspicious/noExplicitAny: each operation checks the arguments that a script gives it.
export type Operation<T = unknown> = (form: Form, ...args: any[]) => Steps<T>;

const twoPathCalls = ['rename', 'copyfile', 'link', 'symlink'];
const descriptorCalls = ['stat', 'chmod', 'chown', 'utime'];

export function callError(errno: number, name: string, [first, second]: unknown[]): Error {
  const { fileError } = require('../system_error.ts') as typeof import('../system_error.ts');
  if (typeof first !== 'string') return fileError(errno, descriptorCalls.includes(name) ? `f${name}` : name);
  const path = name === 'mkdtemp' ? `${first}XXXXXX` : first;
  const error = fileError(errno, name, path, twoPathCalls.includes(name) ? (second as string) : undefined);
  if (error.code === 'ENOTSUP') {
    noteGap('unsupported', `the pipe or device ${path}`, 'Use a plain file in its place.');
    error.message += ' (on the virtual clock, phaseloop opens no pipes or devices)';
  }
  return error;
}

/** One system call, whose failure is a negative number. */
export function* attempt<Name extends keyof SystemCalls>(
  name: Name,
  ...args: Parameters<SystemCalls[Name]>
): Steps<ReturnType<SystemCalls[Name]> | number> {
  return (yield { name, args }) as number;
}

/** One system call, whose failure is thrown. */
export function* call<Name extends keyof SystemCalls>(
  name: Name,
  ...args: Parameters<SystemCalls[Name]>
): Steps<ReturnType<SystemCalls[Name]>> {
  const result = yield { name, args };
  if (typeof result === 'number' && result < 0) throw callError(result, name, args);
  return result as ReturnType<SystemCalls[Name]>;
}

export function runSync<T>(steps: Steps<T>): T {
  let next = steps.next();
  while (!next.done) {
    const step = next.value;
    next = steps.next(step === 'tick' ? undefined : perform(step.name, step.args as []));
  }
  return next.value;
}

type Done<T> = (error: Error | null, value?: T) => void;

/** Each step gets a function of its own. One that named itself would be a cycle, which only the collector can free. */
function take<T>(step: Step, makeTrip: typeof submit, label: string, steps: Steps<T>, done: Done<T>): void {
  const resume = (result: unknown): void => {
    let next: IteratorResult<Step, T>;
    try {
      next = steps.next(result);
    } catch (error) {
      done(error as Error);
      return;
    }
    if (next.done) done(null, next.value);
    else take(next.value, submitNext, label, steps, done);
  };
  if (step === 'tick') process.nextTick(resume);
  else makeTrip(step.name, step.args, label, resume);
}

/** Throws what `steps` throws before its first call, which is how Node reports a bad argument. */
export function runAsync<T>(label: string, steps: Steps<T>, done: Done<T>): void {
  const first = steps.next();
  if (first.done) done(null, first.value);
  else take(first.value, submit, label, steps, done);
}

export function runPromise<T>(label: string, steps: Steps<T>): Promise<T> {
  countSpared(2);
  return promised(
    new Promise((resolve, reject) => {
      runAsync(label, steps, (error, value) => (error ? reject(error) : resolve(value as T)));
    }),
  );
}
