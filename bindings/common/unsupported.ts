import { noteGap, profileName } from 'native:host';

/** The error for something that the real host has and phaseloop does not. */
export function unsupported(name: string): Error {
  // The script may catch the error, and go on as it never would on the real host.
  noteGap('unsupported', name);
  const error = new Error(`${name} exists on ${profileName}, but phaseloop does not support it`);
  return Object.assign(error, { code: 'ERR_PHASELOOP_UNSUPPORTED' });
}

/** Gives `target` a method for each name, which throws when called, so that `typeof` tests still pass. */
export function refuse<Target extends object>(target: Target, prefix: string, names: readonly string[]): Target {
  for (const name of names) {
    // A function expression, since some of these names are classes.
    (target as Record<string, unknown>)[name] = function refused() {
      throw unsupported(`${prefix}${name}`);
    };
  }
  return target;
}
