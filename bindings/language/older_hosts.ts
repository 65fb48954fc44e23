// The engine's built-ins that an older host lacks. Scripts find them undefined. Our own modules still use them.
import { isCalledByScript } from 'native:compiler';
import { profileName } from 'native:host';

const members = (owner: string, names: string): string[] => names.split(' ').map((name) => `${owner}.${name}`);

const NOT_IN_20 = [
  'Iterator',
  'Float16Array',
  'Object.groupBy',
  'Map.groupBy',
  'Error.isError',
  'RegExp.escape',
  ...members('Promise', 'try withResolvers'),
  ...members('ArrayBuffer.prototype', 'transfer transferToFixedLength'),
  ...members('Iterator.prototype', 'drop every filter find flatMap forEach map reduce some take toArray'),
  ...members(
    'Set.prototype',
    'difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union',
  ),
];
const NOT_IN_18 = [
  ...NOT_IN_20,
  ...members('Array.prototype', 'toReversed toSorted toSpliced with'),
  ...members('String.prototype', 'isWellFormed toWellFormed'),
];
const NOT_IN_11 = [
  ...NOT_IN_18,
  'globalThis',
  'AggregateError',
  'WeakRef',
  'FinalizationRegistry',
  ...members('Object', 'fromEntries hasOwn'),
  ...members('Promise', 'allSettled any'),
  ...members('Array.prototype', 'at findLast findLastIndex'),
  ...members('String.prototype', 'at matchAll replaceAll'),
];
const NOT_IN_10 = [...NOT_IN_11, ...members('Array.prototype', 'flat flatMap')];

export function absentBuiltins(): string[] {
  return { node10: NOT_IN_10, node11: NOT_IN_11, node18: NOT_IN_18, node20: NOT_IN_20 }[profileName as string] ?? [];
}

type Owner = Record<string, unknown>;

function hide(owner: Owner, key: string): void {
  const value = owner[key];
  Object.defineProperty(owner, key, {
    get: () => (isCalledByScript() ? undefined : value),
    // A polyfill.
    set(replacement) {
      Object.defineProperty(this, key, { value: replacement, writable: true, configurable: true });
    },
  });
}

export function imitateOlderHost(): void {
  const global = globalThis as Owner;
  for (const path of absentBuiltins()) {
    const keys = path.split('.');
    const key = keys.pop() as string;
    const owner = keys.reduce((outer, name) => outer[name] as Owner, global);
    hide(owner, key);
  }
}
