// Errors on their way out of a module graph.
import { forgetRejection } from 'native:linker';
import { type Definition, findRecord, type ModuleRecord } from './graph.ts';

/** For an error that the loader passes on. The engine has also counted it as a rejection that nothing handles. */
export function claimRejection(error: unknown): unknown {
  forgetRejection(error);
  return error;
}

/** The frame of the import of `specifier`, at the name `wanted` if one is given. Undefined if there is no such import. */
function frameOfImport({ source, name }: Definition, specifier: string, wanted?: string): string | undefined {
  const end = Math.max(source.indexOf(`'${specifier}'`), source.indexOf(`"${specifier}"`));
  const start = wanted ? source.lastIndexOf('{', end) : end;
  const offset = wanted ? source.slice(start, end).search(`(?<![\\w$])${wanted.replace(/\W/g, '\\$&')}(?![\\w$])`) : 0;
  if (start < 0 || end < 0 || offset < 0) return undefined;
  const lines = source.slice(0, start + offset).split('\n');
  return `\n    at ${name}:${lines.length}:${[...lines[lines.length - 1]].length + 1}`;
}

/** An import runs no code of its own, so an error in loading it would otherwise not lead there. */
export function blameImport(error: unknown, importer: Definition, specifier: string): unknown {
  if (error instanceof Error && 'code' in error) {
    const frame = frameOfImport(importer, specifier) ?? '';
    error.stack = error.stack?.replace(/(?=\n {4}at )|$/, () => frame);
  }
  return error;
}

/** The engine names only the module that lacks an export. The import that asked for it is what needs mending. */
export function explainLinkError(error: unknown, records: Iterable<ModuleRecord>): unknown {
  const [, wanted, exporter] = /^Could not find export '(.*)' in module '(.*)'$/s.exec((error as Error).message) ?? [];
  if (!exporter) return error;
  for (const { definition, requests } of records) {
    for (const [specifier, url] of requests) {
      // The engine cuts a long name short.
      if (!findRecord(url)?.definition.name.startsWith(exporter)) continue;
      const frame = frameOfImport(definition, specifier, wanted === 'default' ? undefined : wanted);
      if (!frame) continue;
      const message = `The requested module '${specifier}' does not provide an export named '${wanted}'`;
      return Object.assign(new SyntaxError(message), { stack: `SyntaxError: ${message}${frame}` });
    }
  }
  return error;
}
