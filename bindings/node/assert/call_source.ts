import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseExpressionAt } from 'acorn';

/** The source of the call of `assertion` that is under way, if its file can be read. */
export function callSource(assertion: (...args: never[]) => unknown): string | undefined {
  const site = { stack: '' };
  Error.captureStackTrace(site, assertion);
  const [, file, line] = /((?:file:\/\/)?\/.*):(\d+):\d+\)?$/m.exec(site.stack) ?? [];
  try {
    const lines = readFileSync(file.startsWith('file:') ? fileURLToPath(file) : file, 'utf8').split('\n');
    const text = lines[Number(line) - 1];
    const start = text.search(/\b(assert|ok|strict)[\w.]*\(/);
    return text.slice(
      start,
      parseExpressionAt(text, start, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true }).end,
    );
  } catch {
    return undefined;
  }
}
