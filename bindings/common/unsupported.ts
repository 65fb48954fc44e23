import { profileName } from 'native:host';

/** The error for something that the real host has and phaseloop does not. */
export function unsupported(name: string, { where = '', advice = '' } = {}): Error {
  // The script may catch the error, and go on as it never would on the real host.
  const { noteGap } = require('./notices.ts') as typeof import('./notices.ts');
  noteGap('unsupported', name.replace(/^[A-Z][a-z]* /, (word) => word.toLowerCase()) + where, advice);
  const error = new Error(`${name} exists on ${profileName}, but phaseloop does not support it${where}`);
  return Object.assign(error, { code: 'ERR_PHASELOOP_UNSUPPORTED' });
}
