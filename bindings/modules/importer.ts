// What a rewritten `import()` calls.
import { inBrowser } from '../common/host_kind.ts';

export function importer(name: string): (specifier: unknown, options?: object) => Promise<unknown> {
  return (specifier, options) => {
    const host = inBrowser ? require('../web/script_files.ts') : require('./dynamic_import.ts');
    return host.importModule(specifier, name, options);
  };
}
