declare module 'native:host' {
  export type GapKind = 'unsupported' | 'ignored' | 'stand-in';

  export const profileName: string;
  /** The profile's switches. Those of another kind of host are undefined. */
  export const rules: Readonly<Record<string, boolean | undefined>>;

  /** Unix time at which the run started, in milliseconds. */
  export const timeOrigin: number;
  export function now(): number;
  /** The same for a time that is only noted down, at which a search tries no delay. */
  export function stamp(): number;
  export function write(fd: number, data: string | Uint8Array): void;
  export function isTerminal(fd: number): boolean;
  export function queueMicrotask(callback: () => void): void;
  export function reportException(error: unknown): void;
  /** Says that the real host would have done otherwise here, so that no search calls itself complete. See gap.hpp. */
  export function noteGap(kind: GapKind, what: string, advice?: string, markupLine?: string): void;
  /** Tells a trace that a rule took effect without running a callback. */
  export function noteRule(id: 'exit.signal' | 'message.unheard', text: string): void;
  /** Lets the time pass that V8 would take for so many turns of an empty loop. */
  export function chargeIterations(count: number): void;
  /** Holds the thread for so many milliseconds, on any machine. */
  export function block(milliseconds: number): void;
}

declare module 'native:engine' {
  export function promiseState(promise: Promise<unknown>): {
    state: 'pending' | 'fulfilled' | 'rejected';
    value: unknown;
  };
  export function encodeUtf8(text: string): Uint8Array<ArrayBuffer>;
  export function decodeUtf8(bytes: Uint8Array): string;
  export function detach(buffer: ArrayBuffer): void;
}

declare module 'native:costs' {
  export type Work = 'copy' | 'fill' | 'compare' | 'search' | `${'to' | 'from'}${'Latin1' | 'Base64' | 'Hex'}`;
  /** Has `work` take the time that Node takes for so many bytes, whatever its own code does. See built_in_costs.cpp. */
  export function priced<Original extends (...args: never[]) => unknown>(kind: Work, work: Original): Original;
  /** Lets the time pass that the structured clone of so many objects takes. */
  export function chargeClones(count: number): void;
}

declare module 'native:console' {
  /** Has `console.log` call `route` instead of printing by itself; undefined undoes that. */
  export function routeLog(route: ((...args: unknown[]) => void) | undefined): void;
}
