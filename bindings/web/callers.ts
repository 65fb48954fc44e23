// Whose code has called the built-in that is running.
import type { EventTarget } from '../common/event_target.ts';

/** The scripts of iframes, by name. */
export const windowsByScript = new Map<string, EventTarget>();

/** The name of the innermost script on the stack. */
function callingScript(): string {
  const { parseFrames } = require('../language/stack.ts') as typeof import('../language/stack.ts');
  return parseFrames(`${new Error().stack}`)[0]?.file ?? '';
}

export const isCalledByOwnCode = (): boolean => !callingScript().includes('/node_modules/');

/** The window of the iframe whose script is calling, if one is. */
export const callingFrame = (): EventTarget | undefined =>
  windowsByScript.size > 0 ? windowsByScript.get(callingScript()) : undefined;
