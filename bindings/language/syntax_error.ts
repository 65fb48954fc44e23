import { noteGap, profileName, rules } from 'native:host';

/**
 * Throws for a source that the engine refused. The parser's verdict, as `tools.ts` gives it, is preferred to the
 * engine's. Where the parser found no fault, the syntax is too new for the host or the engine.
 */
export function throwSyntaxError(name: string, verdict: string, message: string, line: number, column: number): never {
  // An older release may refuse it too.
  if (!verdict && rules.hasDisposal !== false)
    noteGap('unsupported', `the syntax on line ${line} of ${name.replace(/.*\//, '')}`);
  const tooNew = `${line} ${column} Syntax that ${profileName}, or phaseloop's engine, does not support: ${message}`;
  const [, faultLine, faultColumn, text] = /^(\d+) (\d+) (.*)$/s.exec(verdict || tooNew) as string[];
  const error = new SyntaxError(text);
  error.stack = `SyntaxError: ${text}\n    at ${name}:${faultLine}:${faultColumn}`;
  throw error;
}
