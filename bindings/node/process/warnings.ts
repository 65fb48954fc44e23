import { invalidArgType, validateString } from '../../common/coded_errors.ts';

type Warning = Error & { code?: string; detail?: string };

/** Takes `(warning, type, code)` or `(warning, { type, code, detail })`. A function among them is ignored. */
export function emitWarning(given: unknown, ...rest: unknown[]): void {
  const [first, second] = rest.map((argument) => (typeof argument === 'function' ? undefined : argument));
  const isOptions = typeof first === 'object' && first !== null && !Array.isArray(first);
  const { type, code, detail } = isOptions
    ? (first as Record<string, unknown>)
    : { type: first, code: second, detail: undefined };
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined) validateString(code, 'code');
  if (typeof given !== 'string' && !(given instanceof Error))
    throw invalidArgType('warning', ['Error', 'string'], given);

  const warning: Warning = typeof given === 'string' ? new Error(given) : given;
  if (warning !== given) {
    warning.name = type || 'Warning';
    if (code !== undefined) warning.code = code;
    if (typeof detail === 'string') warning.detail = detail;
    Error.captureStackTrace(warning, process.emitWarning);
  }
  const deprecation = warning.name === 'DeprecationWarning';
  if (deprecation && process.noDeprecation) return;
  process.nextTick(() => {
    if (deprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

export function printWarning(warning: Warning): void {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === '1') return;
  const text = typeof warning.toString === 'function' ? warning.toString() : Error.prototype.toString.call(warning);
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  process.stderr.write(`(node:${process.pid}) ${code}${text}${detail}\n`);
}
