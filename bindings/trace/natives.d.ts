declare module 'native:probes' {
  /** A place in the program that asked for a job. */
  export type Site = number;
  /** Whether this run is being traced. If not, nothing else here may be called. */
  export function hasProbes(): boolean;
  /** The function or file that calls this has been entered. It begins so many lines above the call. */
  export function entered(linesAbove: number, isFile?: true): void;
  /** An async function is about to return `value`, and to adopt it if it is a promise. */
  export function returning<T>(value: T): T;
  /** The running step calls a listener that was written in this file. */
  export function callingListenerIn(file: string): void;
  /** These two come before and after an `import()`. */
  export function importing(): void;
  export function imported<T>(promise: T): T;
  /** `value` is about to be thrown. */
  export function throwing<T>(value: T): T;
  export function reactionSite(): Site;
  export function awaitSite(): Site;
  /** The running job is the one that `site` asked for. */
  export function claimJob(site: Site): void;
  export function errorReported(message: string, file: string, line: number): void;
  /** For a value that has no stack, whose line is that of its `throw` or rejection. */
  export function unplacedErrorReported(message: string, thrown: unknown): void;
  /** Takes `Trace.page` of app/viewer/trace_format.ts, as JSON. */
  export function pagePainted(elements: string): void;
}
