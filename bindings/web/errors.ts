// Uncaught errors and unhandled rejections: https://html.spec.whatwg.org/#runtime-script-errors.
import { write } from 'native:host';
import { uncaughtPrefix } from 'native:releases';
import { page } from 'native:web';
import { fire, listenersOf } from '../common/event_target.ts';
import { completeStack, parseFrames } from '../language/stack.ts';
import { fireFromTask } from './callbacks.ts';
import { windowsByScript } from './callers.ts';
import { scope } from './global_scope.ts';

const events = () => require('./events.ts') as typeof import('./events.ts');
const describe = (thrown: unknown) =>
  (require('../language/uncaught.ts') as typeof import('../language/uncaught.ts')).describeUncaught(thrown);

export interface ErrorDetails {
  message: string;
  filename?: string;
  lineno?: number;
  colno?: number;
}

function textOf(thrown: unknown): string {
  try {
    return String(thrown);
  } catch {
    return 'exception';
  }
}

function detailsOf(thrown: unknown): ErrorDetails {
  if (!(thrown instanceof Error)) return { message: `Uncaught ${textOf(thrown)}` };
  completeStack(thrown);
  const [frame] = parseFrames(`${thrown.stack}`);
  const message = `${uncaughtPrefix}${textOf(thrown)}`;
  return { message, filename: frame?.file, lineno: frame?.line, colno: frame?.column };
}

let isReporting = false;

/** An error thrown by an error listener goes straight to the console. */
export function raise(details: ErrorDetails, error: unknown, report: () => string): void {
  const window = windowsByScript.get(details.filename ?? '') ?? scope;
  if (!isReporting && listenersOf(window, 'error').length > 0) {
    isReporting = true;
    const goesOn = fire(window, new (events().ErrorEvent)('error', { ...details, error, cancelable: true }));
    isReporting = false;
    if (!goesOn) return;
  }
  if (page.isWorker)
    (require('./worker_scope.ts') as typeof import('./worker_scope.ts')).passErrorOn(details, report());
  else write(2, report());
}

export function reportError(error: unknown): void {
  raise(detailsOf(error), error, () => describe(error));
}

/** An error of the browser's own, which has no exception behind it. */
export function reportMessage(message: string): void {
  raise({ message }, null, () => `${message}\n`);
}

function fireRejectionEvent(type: string, promise: unknown, reason: unknown): boolean {
  const cancelable = type === 'unhandledrejection';
  return fireFromTask(scope, new (events().PromiseRejectionEvent)(type, { promise, reason, cancelable }));
}

export function reportRejection(promise: unknown, reason: unknown): void {
  if (!fireRejectionEvent('unhandledrejection', promise, reason)) return;
  const report = describe(reason);
  write(
    2,
    reason instanceof Error ? `Uncaught (in promise)\n${report}` : report.replace('Uncaught', '$& (in promise)'),
  );
}

export function reportHandled(promise: unknown, reason: unknown): void {
  fireRejectionEvent('rejectionhandled', promise, reason);
}
