declare module 'native:flaky' {
  /** Marks where the next test begins. A search looks at one such section at a time. */
  export function beginSection(): void;
  export function recordTest(
    name: string,
    status: 'passed' | 'failed' | 'skipped',
    message: string,
    stack: string,
  ): void;
  /** The milliseconds of delay that the schedule has added so far. */
  export function addedDelay(): number;
}
