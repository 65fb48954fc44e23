// What a rewritten `import()` calls.

type Importer = (specifier: unknown, importerName: string, options?: object) => Promise<unknown>;

let hostImporter: Importer | undefined;

/** For a host whose `import()` is not Node's. */
export function setImporter(replacement: Importer): void {
  hostImporter = replacement;
}

export function importer(name: string): (specifier: unknown, options?: object) => Promise<unknown> {
  return (specifier, options) => (hostImporter ?? require('./dynamic_import.ts').importModule)(specifier, name, options);
}
