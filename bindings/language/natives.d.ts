/** What AsyncLocalStorage reads. A timer, tick or I/O callback gets the one in which it was handed over. */
declare module 'native:async_context' {
  export function currentContext(): unknown;
  export function enterContext(context: unknown): void;
}
