declare module 'native:probes' {
  /** A place in the program that asked for a job. */
  export type Site = number;
  /** Whether this run is being traced. If not, nothing else here may be called. */
  export function hasProbes(): boolean;
  /** The function that calls this has been entered. It begins so many lines above the call. */
  export function entered(linesAbove: number): void;
  /** An async function is about to return `value`, and to adopt it if it is a promise. */
  export function returning<T>(value: T): T;
  export function reactionSite(): Site;
  export function awaitSite(): Site;
  /** The running job is the one that `site` asked for. */
  export function claimJob(site: Site): void;
  export function errorReported(message: string, file: string, line: number): void;
}
