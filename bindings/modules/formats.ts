// Decides how a file is read: by its extension, then its package's type, then its syntax.
import { firstSyntaxError } from 'native:compiler';
import { rules } from 'native:host';
import { packageAround } from './packages.ts';
import { followsRunner } from './settings.ts';

export type Format = 'commonjs' | 'module';

/** A source that is neither counts as the one that gets further, whose error is the one to report. */
export function formatBySyntax(source: string, path: string): Format {
  const commonJsError = firstSyntaxError(source, path, 'commonjs');
  return commonJsError < Infinity && firstSyntaxError(source, path, 'module') > commonJsError ? 'module' : 'commonjs';
}

export function formatOf(source: string, path: string): Format {
  if (!rules.esModules || path.endsWith('.cjs')) return 'commonjs';
  if (/\.m[jt]s$/i.test(path)) return 'module';
  if (followsRunner(path)) return formatBySyntax(source, path);
  const isJs = path.endsWith('.js');
  const type = isJs || path.endsWith('.ts') ? packageAround(path)?.manifest.type : undefined;
  if (type === 'module') return 'module';
  // No host is strict about TypeScript or a pasted snippet, since most would not run those as they are at all.
  if (isJs && (type === 'commonjs' || !rules.requireOfEsModule)) return 'commonjs';
  return formatBySyntax(source, path);
}
