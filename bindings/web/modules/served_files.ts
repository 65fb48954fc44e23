// What a real browser must be sent in order to run the page as it has just run here. `verify` asks for it.
import { plainSource } from 'native:compiler';
import { readText } from 'native:module_files';
import { page } from 'native:web';
import { pathOfUrl } from '../../modules/files.ts';
import { allRecords } from '../../modules/graph.ts';
import { origin, rootFolder } from '../origin.ts';
import { pathAt, urlFor } from '../resources.ts';
import { loadedFiles, prelude } from './commonjs.ts';
import { resolutions } from './loader.ts';
import { asUrl, resolveLikeBrowser } from './specifiers.ts';

const REGISTRY = '/@phaseloop/commonjs.js';

/** A script that came in no file is saved under another name. */
let entryUrl = urlFor(page.path);

/** A file above the site's folder, and each view of a CommonJS file, gets a place on the site. */
function servedUrl(url: string): string {
  if (url.split('#')[0] === urlFor(page.path)) return entryUrl;
  return url.replace(/^file:\/\//, `${origin}/@file`).replace('#importing=', '/importing/');
}

const nameOnSite = (url: string) =>
  decodeURIComponent(
    servedUrl(url)
      .slice(origin.length)
      .replace(/[?#].*/, ''),
  );

function registry(): string {
  const imported = [...loadedFiles.values()].flatMap(({ required }) => Object.values(required));
  const modules = [...new Set(imported)].filter((path) => !loadedFiles.has(path));
  const asModule = (path: string, index: number) => {
    const value = path.endsWith('.json') ? `m${index}.default` : `{ __esModule: true, ...m${index} }`;
    return `import * as m${index} from ${JSON.stringify(servedUrl(urlFor(path)))};
      loaded[${JSON.stringify(path)}] = { exports: ${value} };`;
  };
  const asFunction = ([path, { required }]: [string, { required: object }]) =>
    `files[${JSON.stringify(path)}] = [${JSON.stringify(required)}, function (exports, require, module) {${plainSource(path)}\n}];`;
  return `const files = {}, loaded = {};
    ${[...modules.map(asModule), ...Array.from(loadedFiles, asFunction)].join('\n')}
    function require(path) {
      if (loaded[path]) return loaded[path].exports;
      const [required, body] = files[path], module = loaded[path] = { exports: {} };
      body.call(module.exports, module.exports, (specifier) => require(required[specifier]), module);
      return module.exports;
    }
    export function load(path) {
      const named = require(path);
      return { default: named?.__esModule ? named.default : named, named };
    }`;
}

/** As JSON: the `Translation` of app/commands/verify/driver/served_file.ts. */
export function translation(entryName: string): string {
  entryUrl = `${origin}/${encodeURIComponent(entryName)}`;
  const files: Record<string, string> = {};
  const addIfChanged = (url: string, text: string | undefined) => {
    const path = pathAt(url);
    if (!path || text === undefined || (path === page.path && page.isMarkup)) return;
    if (!path.startsWith(rootFolder) || text !== readText(path)) files[nameOnSite(url)] = text;
  };
  addIfChanged(urlFor(page.path), plainSource(page.path));
  for (const [url, { definition }] of allRecords()) {
    const path = pathOfUrl(url);
    if (definition.name !== url || !url.startsWith('file:')) addIfChanged(url, plainSource(definition.name));
    else
      files[nameOnSite(url)] =
        `import { load } from '${REGISTRY}';\n${definition.source.replace('import.meta.load()', () => `load(${JSON.stringify(path)})`)}`;
  }
  if (loadedFiles.size > 0) files[REGISTRY] = registry();

  const scopes: Record<string, Record<string, string>> = {};
  let isBundled = false;
  for (const { importer, specifier, url } of resolutions) {
    const scope = servedUrl(importer).split('#')[0];
    scopes[scope] = { ...scopes[scope], [asUrl(specifier, scope) ?? specifier]: servedUrl(url) };
    isBundled ||= url !== resolveLikeBrowser(specifier, importer);
  }
  const usesPackages = resolutions.some(({ url }) => url.includes('/node_modules/'));
  return JSON.stringify({ files, ...(isBundled && { importMap: { scopes } }), ...(usesPackages && { prelude }) });
}
