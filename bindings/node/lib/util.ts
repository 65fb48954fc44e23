import { detailOf } from 'native:surface';
import { defineHidden, defineLazy } from '../../common/properties.ts';
import { callbackify, promisify } from '../util/promisify.ts';

const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');
const extras = () => require('../util/extras.ts') as typeof import('../util/extras.ts');
const formatting = () => require('../../common/format.ts') as typeof import('../../common/format.ts');
const coding = () => require('../../common/text_coding.ts') as typeof import('../../common/text_coding.ts');

type Constructor = new (...args: unknown[]) => object;

function inherits(child: Constructor, parent: Constructor): void {
  if (child === undefined || child === null) throw errors().invalidArgType('ctor', 'function', child);
  if (parent === undefined || parent === null) throw errors().invalidArgType('superCtor', 'function', parent);
  if (parent.prototype === undefined) throw errors().invalidArgType('superCtor.prototype', 'object', undefined);
  defineHidden(child, 'super_', parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

const warnedCodes = new Set<string>();

function deprecate(original: (...args: unknown[]) => unknown, message: string, code?: string): unknown {
  if (code !== undefined && typeof code !== 'string') throw errors().invalidArgType('code', 'string', code);
  let warned = false;
  function deprecated(this: unknown, ...args: unknown[]): unknown {
    if (!warned && !(code && warnedCodes.has(code))) process.emitWarning(message, 'DeprecationWarning', code);
    warned = true;
    if (code) warnedCodes.add(code);
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(Object.setPrototypeOf(deprecated, original), 'length', { value: original.length });
}

function debuglog(section: string, onFirstUse?: (log: unknown) => void): unknown {
  const name = section.toUpperCase();
  const matches = (pattern: string) =>
    new RegExp(`^${pattern.replace(/\W/g, '\\$&').replaceAll('\\*', '.*')}$`, 'i').test(name);
  const enabled = () => Boolean(process.env.NODE_DEBUG?.split(',').some(matches));
  function log(...args: unknown[]): void {
    const notify = onFirstUse;
    onFirstUse = undefined;
    notify?.(log);
    if (enabled()) process.stderr.write(`${name} ${process.pid}: ${formatting().format(...args)}\n`);
  }
  return Object.defineProperty(log, 'enabled', { get: enabled, enumerable: true });
}

const deepEqual =
  (mode: string) =>
  (a: unknown, b: unknown): boolean =>
    require('../assert/equality.ts').isDeepEqual(a, b, mode);

const util = {
  promisify,
  callbackify,
  inherits,
  deprecate,
  debuglog,
  debug: debuglog,
  isArray: Array.isArray,
  _extend: Object.assign,
  toUSVString: (text: unknown): string => `${text}`.toWellFormed(),
  isDeepStrictEqual: deepEqual('strict'),
  isPartialDeepStrictEqual: deepEqual('partial'),
};

defineLazy(util, {
  inspect: () => (require('../../common/inspect.ts') as typeof import('../../common/inspect.ts')).inspect,
  format: () => formatting().format,
  formatWithOptions: () => formatting().formatWithOptions,
  types: () => require('node:util/types'),
  TextEncoder: () => coding().TextEncoder,
  TextDecoder: () => coding().TextDecoder,
  parseArgs: () => require('@pkgjs/parseargs').parseArgs,
  stripVTControlCharacters: () => require('../../common/inspect/text.ts').stripControlSequences,
  styleText: () => extras().styleText,
  getCallSites: () => extras().getCallSites,
  aborted: () => extras().aborted,
  getSystemErrorMap: () => extras().getSystemErrorMap,
  getSystemErrorName: () => extras().getSystemErrorName,
  getSystemErrorMessage: () => extras().getSystemErrorMessage,
});
if (detailOf('node:util', 'isNull') !== undefined) Object.assign(util, require('../util/type_tests.ts').typeTests);

export default util;
