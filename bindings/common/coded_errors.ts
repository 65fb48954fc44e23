// Errors with Node's codes and wording, and the argument checks that throw them.
import { defineHidden } from './properties.ts';

export { unsupported } from './unsupported.ts';

export type CodedError = Error & { code: string };

function show(value: unknown, depth = 2): string {
  return (require('./inspect.ts') as typeof import('./inspect.ts')).inspect(value, { depth });
}

function codedToString(this: CodedError): string {
  return `${this.name} [${this.code}]: ${this.message}`;
}

export function codedError(Base: ErrorConstructor, code: string, message: string): CodedError {
  const error = Object.assign(new Base(message), { code });
  defineHidden(error, 'toString', codedToString);
  error.stack = error.stack?.replace(`${error.name}:`, `${error.name} [${code}]:`);
  return error;
}

export class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';

  constructor(message = 'The operation was aborted', options?: ErrorOptions) {
    super(message, options);
  }
}

/** The error that an operation fails with when `signal` cancels it. */
export function abortError(signal?: { reason?: unknown }): AbortError {
  return new AbortError(undefined, { cause: signal?.reason });
}

export function describeReceived(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : show(value, -1);
  }
  const shortened = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${show(shortened)})`;
}

function alternatives(names: string[]): string {
  return names.length < 3 ? names.join(' or ') : `${names.slice(0, -1).join(', ')}, or ${names.at(-1)}`;
}

function describeExpected(expected: readonly string[]): string {
  const isType = (name: string) => /^(string|function|number|object|boolean|bigint|symbol)$/i.test(name);
  const types = expected.filter(isType).map((name) => name.toLowerCase());
  const classes = expected.filter((name) => !isType(name) && name !== 'null');
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one of' : 'of'} type ${alternatives(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${alternatives(classes)}`);
  if (expected.includes('null')) parts.push('null');
  return parts.join(' or ');
}

const roleOf = (name: string): string => (name.includes('.') ? 'property' : 'argument');

export function invalidArgType(name: string, expected: string | readonly string[], actual: unknown): CodedError {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const wanted = describeExpected([expected].flat());
  const message = `The ${subject} must be ${wanted}. Received ${describeReceived(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

export function invalidArgValue(name: string, value: unknown, reason = 'is invalid'): CodedError {
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${show(value)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

export function outOfRange(name: string, range: string, value: unknown): CodedError {
  const isLong = Number.isInteger(value) && Math.abs(value as number) > 2 ** 32;
  const received = isLong ? String(value).replace(/\B(?=(\d{3})+$)/g, '_') : show(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

export function missingArgs(...names: string[]): CodedError {
  const list = names.map((name) => `"${name}"`).join(' and ');
  const noun = names.length > 1 ? 'arguments' : 'argument';
  return codedError(TypeError, 'ERR_MISSING_ARGS', `The ${list} ${noun} must be specified`);
}

export function unknownEncoding(encoding: unknown): CodedError {
  return codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

export function validateFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw invalidArgType(name, 'function', value);
}

export function validateString(value: unknown, name: string): asserts value is string {
  if (typeof value !== 'string') throw invalidArgType(name, 'string', value);
}

export function validateBoolean(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== 'boolean') throw invalidArgType(name, 'boolean', value);
}

export function validateObject(value: unknown, name: string): void {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) throw invalidArgType(name, 'object', value);
}

export function validateNumber(value: unknown, name: string, min?: number): asserts value is number {
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if (min !== undefined && !(value >= min)) throw outOfRange(name, `>= ${min}`, value);
}

export function validateInteger(
  value: unknown,
  name: string,
  min = Number.MIN_SAFE_INTEGER,
  max = Number.MAX_SAFE_INTEGER,
): asserts value is number {
  validateNumber(value, name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/** Accepts a missing signal, since every `signal` option is optional. */
export function validateAbortSignal(signal: unknown, name: string): void {
  if (signal !== undefined && (signal === null || typeof signal !== 'object' || !('aborted' in signal))) {
    throw invalidArgType(name, 'AbortSignal', signal);
  }
}
