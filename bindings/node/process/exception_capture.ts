import { codedError, invalidArgType } from '../../common/coded_errors.ts';

/** While it is set, it gets uncaught exceptions in place of the 'uncaughtException' listeners. */
export let captureCallback: ((error: unknown) => void) | null = null;

export function setCaptureCallback(callback: typeof captureCallback): void {
  if (callback !== null && typeof callback !== 'function') throw invalidArgType('fn', ['function', 'null'], callback);
  if (callback && captureCallback) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  captureCallback = callback;
}
