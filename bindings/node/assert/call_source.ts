import { sourceLine } from 'native:compiler';
import { parseExpressionAt } from 'acorn';

/** The source of the call of `assertion` that is under way, if it is all on one line. */
export function callSource(assertion: (...args: never[]) => unknown): string | undefined {
  const site = { stack: '' };
  Error.captureStackTrace(site, assertion);
  const [, file, line] = /^ +at (?:[^(\n]*\()?(.*):(\d+):\d+\)?$/m.exec(site.stack) ?? [];
  const path = file?.startsWith('file:') ? require('node:url').fileURLToPath(file) : file;
  const text = (path && sourceLine(path, Number(line))?.written) || '';
  const start = text.search(/\b(assert|ok|strict)[\w.]*\(/);
  if (start < 0) return undefined;
  try {
    const options = { ecmaVersion: 'latest', allowAwaitOutsideFunction: true } as const;
    const found = parseExpressionAt(text, start, options);
    return text.slice(start, (found.type === 'SequenceExpression' ? found.expressions[0] : found).end);
  } catch {
    // A line that goes on after the call, such as one that ends in a comma, still starts with it.
    return /^.*\)/.exec(text.slice(start))?.[0];
  }
}
