// The errors that readable-stream throws, made as all of our coded errors are.
import {
  codedError,
  describeReceived,
  invalidArgType,
  invalidArgValue,
  missingArgs,
  outOfRange,
  unknownEncoding,
} from '../../common/coded_errors.ts';

export { AbortError } from '../../common/coded_errors.ts';

const worded: Record<string, [ErrorConstructor, template: string]> = {
  ERR_ILLEGAL_CONSTRUCTOR: [TypeError, 'Illegal constructor'],
  ERR_METHOD_NOT_IMPLEMENTED: [Error, 'The %s method is not implemented'],
  ERR_MULTIPLE_CALLBACK: [Error, 'Callback called multiple times'],
  ERR_STREAM_ALREADY_FINISHED: [Error, 'Cannot call %s after a stream was finished'],
  ERR_STREAM_CANNOT_PIPE: [Error, 'Cannot pipe, not readable'],
  ERR_STREAM_DESTROYED: [Error, 'Cannot call %s after a stream was destroyed'],
  ERR_STREAM_NULL_VALUES: [TypeError, 'May not write null values to stream'],
  ERR_STREAM_PREMATURE_CLOSE: [Error, 'Premature close'],
  ERR_STREAM_PUSH_AFTER_EOF: [Error, 'stream.push() after EOF'],
  ERR_STREAM_UNABLE_TO_PIPE: [Error, 'Cannot pipe to a closed or destroyed stream'],
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: [Error, 'stream.unshift() after end event'],
  ERR_STREAM_WRITE_AFTER_END: [Error, 'write after end'],
};

// The package calls each of these with `new`, which returns the error that the function does.
export const codes: Record<string, unknown> = {
  ERR_INVALID_ARG_TYPE: invalidArgType,
  ERR_INVALID_ARG_VALUE: invalidArgValue,
  ERR_MISSING_ARGS: missingArgs,
  ERR_OUT_OF_RANGE: outOfRange,
  ERR_UNKNOWN_ENCODING: unknownEncoding,
  ERR_INVALID_RETURN_VALUE: function invalidReturnValue(expected: string, name: string, value: unknown) {
    const message = `Expected ${expected} to be returned from the "${name}" function but got ${describeReceived(value)}.`;
    return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  },
};
for (const [code, [Base, template]] of Object.entries(worded)) {
  codes[code] = function streamError(detail: string) {
    return codedError(Base, code, template.replace('%s', detail));
  };
}

/** One error for two failures, of which either may be missing. */
export function aggregateTwoErrors(inner: unknown, outer: unknown): unknown {
  if (!inner || !outer || inner === outer) return inner || outer;
  const { errors, message, code } = outer as AggregateError & { code?: string };
  if (!Array.isArray(errors)) return Object.assign(new AggregateError([outer, inner], message), { code });
  errors.push(inner);
  return outer;
}
