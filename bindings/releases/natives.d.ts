/** What the table of releases says of this host. Its switches are the `rules` of `native:host`. */
declare module 'native:releases' {
  export const isBrowser: boolean;
  /** In a browser only. */
  export const userAgent: string;
  /** In a browser only. */
  export const uncaughtPrefix: string;

  /** The globals that other releases of Node have. */
  export function absentGlobals(): string[];
  /** The engine's built-ins that the host lacks, as paths such as `Array.prototype.at`. */
  export function absentBuiltins(): string[];
  /** Those that need the `node:` prefix are listed with it. */
  export function builtinModules(): string[];
  /** The same for `--host node`. */
  export function currentBuiltinModules(): string[];
  export function nodeVersions(): Record<'node' | 'v8' | 'uv' | 'modules', string>;
  /** `ImportCosts` in `table.hpp` says what each counts. */
  export function jobsOfImport(): Record<
    | 'loading'
    | 'perLevel'
    | 'perDataLevel'
    | 'dataRoot'
    | 'settling'
    | 'settlingAfterAwait'
    | 'again'
    | 'failing'
    | 'reportingEntry',
    number
  >;
}
