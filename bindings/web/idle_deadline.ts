import { now } from 'native:host';
import { tagClasses } from '../common/properties.ts';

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

export const idleDeadline = (endsAt: number, didTimeout: boolean) => new IdleDeadline(endsAt, didTimeout);
