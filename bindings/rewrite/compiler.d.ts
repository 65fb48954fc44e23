/** A `name` is what stacks show for a source: its path, where it has one. It says whether it is TypeScript. */
declare module 'native:compiler' {
  /** Runs a classic script and returns its completion value. */
  export function runScript(source: string, name: string): unknown;
  export function compileCommonJs(source: string, name: string): (...locals: unknown[]) => unknown;
  /** Its line, or Infinity if there is none. */
  export function firstSyntaxError(source: string, name: string, kind: 'commonjs' | 'module'): number;
  /** The specifiers that a module imports. Throws its SyntaxError. */
  export function moduleRequests(source: string, name: string): string[];
  export function hasTopLevelAwait(source: string, name: string): boolean;
  /** `{ exports, reexports }` as JSON. */
  export function commonJsExports(source: string, name: string): string;
  /** A source that has been compiled, without its types and with `process.env.NODE_ENV` filled in. */
  export function plainSource(name: string): string | undefined;
  /** The value of `process.env.NODE_ENV` in a page. */
  export function mode(): 'development' | 'production';
  /** `{ js, css }` or `{ error }`, as JSON. */
  export function compileSvelte(source: string, name: string, compilerPath: string): string;
  /** Undefined unless the name is that of a source of the script's. */
  export function sourceLine(name: string, line: number): { written: string; executed: string } | undefined;
  /** Where a column of the engine's backtrace is in the `executed` line, which lacks the hooks of catch clauses. */
  export function executedColumn(name: string, line: number, column: number): number;
  /** Whether the function that asks was called by the script, not by a built-in. */
  export function isCalledByScript(): boolean;
}
