// Errors on their way out of a module graph.
import { forgetRejection } from 'native:linker';
import { findRecord, type ModuleRecord } from './graph.ts';

/** For an error that the loader passes on. The engine has also counted it as a rejection that nothing handles. */
export function claimRejection(error: unknown): unknown {
  forgetRejection(error);
  return error;
}

/** The engine names only the module that lacks an export. The import that asked for it is what needs mending. */
export function explainLinkError(error: unknown, records: Iterable<ModuleRecord>): unknown {
  const missing = /^Could not find export '(.*)' in module '(.*)'$/s.exec((error as Error).message);
  if (!missing) return error;
  const [, wanted, exporter] = missing;
  for (const { definition, requests } of records) {
    for (const [specifier, url] of requests) {
      // The engine cuts a long name short.
      if (!findRecord(url)?.definition.name.startsWith(exporter)) continue;
      const lines = definition.source.split('\n');
      const end = lines.findIndex((text) => text.includes(`'${specifier}'`) || text.includes(`"${specifier}"`));
      const line = wanted === 'default' ? end : lines.slice(0, end + 1).findLastIndex((text) => text.includes(wanted));
      if (line < 0) continue;
      const message = `The requested module '${specifier}' does not provide an export named '${wanted}'`;
      const column = Math.max(0, lines[line].indexOf(wanted));
      const stack = `SyntaxError: ${message}\n    at ${definition.name}:${line + 1}:${column + 1}`;
      return Object.assign(new SyntaxError(message), { stack });
    }
  }
  return error;
}
