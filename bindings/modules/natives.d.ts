declare module 'native:module_files' {
  /** Without its byte order mark. Undefined if the file cannot be read. */
  export function readText(path: string): string | undefined;
  export function kindOf(path: string): 'file' | 'directory' | undefined;
  export function realPath(path: string): string;
  export function workingDirectory(): string;
  /** The variable NODE_PATH, or nothing. */
  export function nodePath(): string;
  export function hasEmbeddedModule(id: string): boolean;
  /** These let the time pass that Node takes to load one. */
  export function chargeBuiltinLoad(): void;
  export function chargeFileLoad(): void;
}

/** Modules go by the names that `graph.ts` knows. */
declare module 'native:linker' {
  export function evaluateModule(name: string): Promise<void>;
  export function namespaceOf(name: string): Record<string, unknown>;
  /** Keeps the rejections so far that have this reason from being reported. */
  export function forgetRejection(reason: unknown): void;
}

declare module 'native:entry' {
  /** While it is, a loop that runs dry ends with exit code 13. */
  export function setEntryPending(pending: boolean): void;
  /** Throws, as an uncaught exception that comes from a promise. */
  export function throwAsRejection(error: unknown): never;
  /** Calls back in a poll phase, after one trip to the thread pool. */
  export function waitForPoll(callback: () => void): void;
}
