import { startTimeLimit } from '../time_limit.ts';

/** The number of assertions and subtests that a test has promised with `t.plan`. */
export class Plan {
  readonly #expected: number;
  readonly #wait: boolean | number;
  #counted = 0;
  #met: (() => void) | undefined;

  constructor(expected: number, wait: boolean | number = false) {
    this.#expected = expected;
    this.#wait = wait;
  }

  count(): void {
    if (++this.#counted === this.#expected) this.#met?.();
  }

  /** Gives a promise if the plan is not met but may be waited for. */
  check(): Promise<void> | undefined {
    if (this.#counted === this.#expected) return;
    const unmet = () => new Error(`The plan was for ${this.#expected} assertions, but ${this.#counted} were made`);
    if (this.#wait === false) throw unmet();
    const limit = this.#wait === true ? Infinity : Math.max(this.#wait, 1);
    return new Promise((resolve, reject) => {
      const cancelLimit = startTimeLimit(limit, () => reject(unmet()));
      this.#met = () => {
        cancelLimit();
        resolve();
      };
    });
  }
}
