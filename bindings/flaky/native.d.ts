declare module 'native:flaky' {
  type Result = [name: string, status: 'passed' | 'failed' | 'skipped', message: string, stack: string];

  /** Marks where the next test begins. A search looks at one such section at a time. */
  export function beginSection(): void;
  /** These two let a run that is cut off say which test it was in, and which it never reached. */
  export function declareTest(name: string): void;
  export function beginTest(name: string): void;
  export function recordTest(...result: Result): void;
  /** Replaces the result that was recorded for a test. */
  export function overturnTest(...result: Result): void;
  /** What phaseloop last refused to the tests of this section. With `outsideTests`, also what it refused between tests. */
  export function latestRefusal(outsideTests?: true): string | undefined;
  /** Says that the timer just set allows for added delay, so that no delay can make it matter. */
  export function excuseTimer(): void;
  /** The milliseconds of delay that the schedule has added so far. */
  export function addedDelay(): number;
  /** The time in milliseconds, less that delay. Reading it is no race point. */
  export function ownTime(): number;
  /** The milliseconds of processor time used so far. Zero on a clock that charges for work as V8 would. */
  export function engineTime(): number;
}
