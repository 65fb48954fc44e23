// What Node does with an error that nothing caught. The order and batching are in node_host.cpp.
import { rules } from 'native:host';
import { hasProbes, unplacedErrorReported } from 'native:probes';

const rejectionIds = new WeakMap<Promise<unknown>, number>();
let lastRejectionId = 0;
let warnedOfDeprecation = false;

const emit = (event: string, ...args: unknown[]): boolean => (process as NodeJS.EventEmitter).emit(event, ...args);

export function rethrow(error: unknown): never {
  throw error;
}

/** Says whether a listener took the error. */
export function offerUncaught(error: unknown, fromPromise: boolean): boolean {
  const details = rules.uncaughtHasOrigin ? [error, fromPromise ? 'unhandledRejection' : 'uncaughtException'] : [error];
  if (rules.monitorsUncaught) emit('uncaughtExceptionMonitor', ...details);
  const { captureCallback } = require('./process/exception_capture.ts');
  captureCallback?.(error);
  return captureCallback !== null || emit('uncaughtException', ...details);
}

const hasStack = (reason: unknown): reason is { stack: unknown } =>
  typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');

function summarize(reason: unknown): string {
  if (typeof reason !== 'object' || reason === null) return String(reason);
  return Array.isArray(reason) ? '[object Array]' : `#<${reason.constructor?.name ?? 'Object'}>`;
}

const causes =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';

/** Returns the error to raise as an uncaught exception, if there is one. */
export function reportUnhandled(reason: unknown, promise: Promise<unknown>): unknown {
  rejectionIds.set(promise, ++lastRejectionId);
  if (emit('unhandledRejection', reason, promise)) return undefined;
  if (!rules.rejectionIsFatal) return warnOfRejection(reason);
  if (hasStack(reason)) return reason;
  if (hasProbes() && process.listenerCount('uncaughtException') === 0) {
    unplacedErrorReported(`Unhandled rejection: ${summarize(reason)}`, reason);
  }
  const error = new Error(`${causes} The promise rejected with the reason "${summarize(reason)}".`);
  return Object.assign(error, { name: 'UnhandledPromiseRejection', code: 'ERR_UNHANDLED_REJECTION' });
}

function warnOfRejection(reason: unknown): undefined {
  const type = 'UnhandledPromiseRejectionWarning';
  process.emitWarning(reason instanceof Error ? String(reason.stack) : summarize(reason), type);
  process.emitWarning(`Unhandled promise rejection. ${causes} (rejection id: ${lastRejectionId})`, type);
  if (warnedOfDeprecation) return;
  warnedOfDeprecation = true;
  process.emitWarning(
    'Unhandled promise rejections are deprecated. In the future, promise rejections that are not handled will ' +
      'terminate the Node.js process with a non-zero exit code.',
    'DeprecationWarning',
    'DEP0018',
  );
}

export function reportHandled(promise: Promise<unknown>): void {
  const id = rejectionIds.get(promise);
  if (id === undefined || emit('rejectionHandled', promise)) return;
  process.emitWarning(
    `Promise rejection was handled asynchronously (rejection id: ${id})`,
    'PromiseRejectionHandledWarning',
  );
}
