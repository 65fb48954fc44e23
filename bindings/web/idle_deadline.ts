import { enterContext } from 'native:async_context';
import { now } from 'native:host';
import { tagClasses } from '../common/properties.ts';
import { carryContextToReactions } from '../language/async_context.ts';

export class IdleDeadline {
  readonly #endsAt: number;
  readonly didTimeout: boolean;

  constructor(endsAt: number, didTimeout: boolean) {
    this.#endsAt = endsAt;
    this.didTimeout = didTimeout;
  }

  /** In tenths of a millisecond, as browsers coarsen it. */
  timeRemaining(): number {
    return Math.max(0, Math.floor((this.#endsAt - now()) * 10) / 10);
  }
}

tagClasses(IdleDeadline);

/** To `scheduler.yield`, an idle callback is a background task. */
export function runIdleCallback(callback: (deadline: IdleDeadline) => void, endsAt: number, didTimeout: boolean): void {
  carryContextToReactions();
  enterContext({ priority: 'background' });
  callback(new IdleDeadline(endsAt, didTimeout));
}
