// Makes a built-in module look as it did in an older release, so that a script's feature tests choose as they would.
import { kindOf } from '../common/kinds.ts';

/** The names that each module gained, by the first recorded release that has them. */
const additions: Record<string, Record<number, string>> = {
  assert: { 18: 'match doesNotMatch CallTracker', 24: 'partialDeepStrictEqual Assert' },
  buffer: { 18: 'isAscii isUtf8 atob btoa Blob File resolveObjectURL' },
  events: {
    18: 'captureRejections captureRejectionSymbol errorMonitor on addAbortListener getEventListeners getMaxListeners setMaxListeners EventEmitterAsyncResource',
  },
  os: { 18: 'devNull version machine availableParallelism' },
  path: { 20: 'matchesGlob' },
  readline: { 18: 'promises' },
  stream: { 20: 'duplexPair' },
  'stream/consumers': { 24: 'bytes' },
  timers: { 20: 'promises' },
  url: { 18: 'urlToHttpOptions' },
  util: {
    18: 'toUSVString parseArgs stripVTControlCharacters aborted getSystemErrorMap MIMEType MIMEParams',
    20: 'styleText parseEnv',
    24: 'getSystemErrorMessage diff getCallSites isPartialDeepStrictEqual markPromiseAsHandled debounce throttle',
  },
};

/** What `util` had before Node 23. */
const typeTests: Record<string, (value: unknown) => boolean> = {
  isBoolean: (value) => typeof value === 'boolean',
  isBuffer: (value) => Buffer.isBuffer(value),
  isDate: (value) => kindOf(value) === 'Date',
  isError: (value) => value instanceof Error,
  isFunction: (value) => typeof value === 'function',
  isNull: (value) => value === null,
  isNullOrUndefined: (value) => value === null || value === undefined,
  isNumber: (value) => typeof value === 'number',
  isObject: (value) => typeof value === 'object' && value !== null,
  isPrimitive: (value) => Object(value) !== value,
  isRegExp: (value) => kindOf(value) === 'RegExp',
  isString: (value) => typeof value === 'string',
  isSymbol: (value) => typeof value === 'symbol',
  isUndefined: (value) => value === undefined,
};

export function ageBuiltin(name: string, exports: Record<string, object>, release: number): void {
  for (const [since, names] of Object.entries(additions[name] ?? {})) {
    if (release < Number(since)) for (const key of names.split(' ')) delete exports[key];
  }
  if (name === 'util') Object.assign(exports, typeTests);
  // It came with Node 12, and was added to 10 later.
  if (name === 'stream' && release === 11) Reflect.deleteProperty(exports.Readable, 'from');
}
