declare module 'native:flaky' {
  /** Marks where the next test begins. A search looks at one such section at a time. */
  export function beginSection(): void;
  /** These two let a run that is cut off say which test it was in, and which it never reached. */
  export function declareTest(name: string): void;
  export function beginTest(name: string): void;
  export function recordTest(
    name: string,
    status: 'passed' | 'failed' | 'skipped',
    message: string,
    stack: string,
  ): void;
  /** Says that the timer just set allows for added delay, so that no delay can make it matter. */
  export function excuseTimer(): void;
  /** The milliseconds of delay that the schedule has added so far. */
  export function addedDelay(): number;
}
