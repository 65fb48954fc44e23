// Makes a built-in module look as it did in an older release, so that a script's feature tests choose as they would.
import { kindOf } from '../common/kinds.ts';

/** What `util` has lost. */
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

type Exports = Record<string, unknown>;

export function ageBuiltin(exports: Exports, absent: string[], former: string[]): void {
  for (const path of absent) {
    const [name, member] = path.split('.');
    if (member) delete (exports[name] as Exports)[member];
    else delete exports[name];
  }
  for (const name of former) exports[name] = typeTests[name];
}
