// What Node makes of the URL of an imported module.
import { noteGap, profileName, rules } from 'native:host';
import { chargeFileLoad } from 'native:module_files';
import { loadError, pathOfUrl, readSource, suffixOf, urlOfPath } from './files.ts';
import { formatOf } from './formats.ts';
import type { Definition } from './graph.ts';
import { directoryOf } from './packages.ts';
import { followsRunner } from './settings.ts';

const resolution = (): typeof import('./resolution.ts') => require('./resolution.ts');
const foreign = (): typeof import('./foreign_modules.ts') => require('./foreign_modules.ts');

function metaOf(url: string, path: string, isMain: boolean): object {
  const resolve = (specifier: string) => resolution().locateImport(String(specifier), path);
  if (!rules.requireOfEsModule || !url.startsWith('file:')) return { resolve, url };
  const main = rules.asyncModuleLoader ? {} : { main: isMain };
  return { dirname: directoryOf(path), filename: path, ...main, resolve, url };
}

export function defineSource(source: string, path: string, url = urlOfPath(path), isMain = false): Definition {
  return {
    name: url.startsWith('file:') ? path + suffixOf(url) : url,
    source,
    resolve: (specifier) => foreign().narrow(resolution().resolveImport(specifier, path), specifier, source, path),
    meta: () => metaOf(url, path, isMain),
  };
}

function defineFile(url: string): Definition {
  const path = pathOfUrl(url);
  if (path.endsWith('.json')) return foreign().defineJson(url, path);
  if (!/\.([cm]?[jt]s|[jt]sx)$|\/[^./]+$/i.test(path) && !followsRunner(path)) {
    const extension = path.slice(path.lastIndexOf('.'));
    if (extension === '.node') noteGap('unsupported', 'a native addon');
    const reason = extension === '.node' ? ': phaseloop cannot load a native addon' : '';
    throw loadError(
      'ERR_UNKNOWN_FILE_EXTENSION',
      `Unknown file extension "${extension}" for ${path}${reason}`,
      TypeError,
    );
  }
  const source = readSource(path);
  if (formatOf(source, path) === 'commonjs') return foreign().defineCommonJs(url, path);
  chargeFileLoad();
  return defineSource(source, path, url);
}

export function define(url: string): Definition {
  if (url.startsWith('file:')) return defineFile(url);
  if (url.startsWith('node:')) return foreign().defineBuiltin(url);
  if (url.startsWith('data:')) return defineSource(require('./data_url.ts').moduleSourceOf(url), '/', url);
  const scheme = url.slice(0, url.indexOf(':') + 1);
  const message = `Only file:, data: and node: URLs can be imported on ${profileName}. Received protocol '${scheme}'`;
  throw loadError('ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
}
