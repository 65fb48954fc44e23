import { validateObject } from '../../common/coded_errors.ts';
import { customInspect } from '../../common/properties.ts';
import { describeFailure } from './messages.ts';

export interface Failure {
  actual?: unknown;
  expected?: unknown;
  operator: string;
  message?: unknown;
  /** The function that the script called. The stack starts below it. */
  stackStartFn?: (...args: never[]) => unknown;
}

export class AssertionError extends Error {
  declare generatedMessage: boolean;
  declare code: string;

  constructor(failure: Failure) {
    validateObject(failure, 'options');
    const { actual, expected, operator, message, stackStartFn } = failure;
    super(
      describeFailure(
        actual,
        expected,
        operator,
        message === undefined || message === null ? undefined : String(message),
      ),
    );
    Object.assign(this, {
      generatedMessage: !message,
      code: 'ERR_ASSERTION',
      actual,
      expected,
      operator,
      diff: 'simple',
    });
    // The stack's first line is written once, from the name at that moment.
    Object.defineProperty(this, 'name', {
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    this.name = 'AssertionError';
  }

  toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  // The message shows the values in full already.
  [customInspect](_depth: number, options: object, inspect: (value: unknown, options: object) => string): string {
    return inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}

/** Throws for a failed assertion. `generated` is the wording to use when the script gave no message. */
export function raise(failure: Failure, generated?: string): never {
  if (failure.message instanceof Error) throw failure.message;
  const error = new AssertionError({ ...failure, message: failure.message ?? generated });
  error.generatedMessage = failure.message === undefined || failure.message === null;
  throw error;
}
