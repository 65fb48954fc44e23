// From a specifier to a URL: by the import map, then as a browser would, and where a browser would fail as a bundler does.
import { kindOf } from 'native:module_files';
import { joinPath } from '../../modules/files.ts';
import { packageAround } from '../../modules/packages.ts';
import { address } from '../origin.ts';
import { absolute, pathAt, urlFor } from '../resources.ts';

const packages = () => require('./packages.ts') as typeof import('./packages.ts');

/** import_map.ts fills this in. */
export const remapping: { lookUp?(specifier: string, importer: string): string | undefined } = {};

/** Undefined for a bare specifier. A framework has hundreds of plain relative ones, for which the URL parser is too slow. */
export function asUrl(specifier: string, base = address.href): string | undefined {
  const [, site, folder] = /^(\w+:\/\/[^/]*)(\/[^?#]*\/|\/)/.exec(base) ?? [];
  if (site && /^(\.\.?\/)+([\w@-][\w@.-]*\/)*[\w@-][\w@.-]*$/.test(specifier))
    return site + joinPath(folder, specifier);
  return /^(\.{0,2}\/|[a-z][\w+.-]*:)/i.test(specifier) ? absolute(specifier, base) : undefined;
}

export const resolveLikeBrowser = (specifier: string, importer: string): string | undefined =>
  remapping.lookUp?.(specifier, importer) ?? asUrl(specifier, importer);

export function resolveSpecifier(specifier: string, importer: string): string {
  const mapped = remapping.lookUp?.(specifier, importer);
  if (mapped) return mapped;
  const url = asUrl(specifier, importer);
  const path = url && pathAt(url);
  const from = pathAt(importer) ?? (pathAt(address.href) as string);
  const mayBeReplaced = from.includes('/node_modules/') && packageAround(from)?.manifest.browser !== undefined;
  if (url && (!path || (kindOf(path) === 'file' && !mayBeReplaced))) return url;
  const found = packages().findForPage(specifier, from, 'import');
  if (found ?? url) return found ? urlFor(found) : (url as string);
  throw new TypeError(
    `Failed to resolve module specifier "${specifier}". It is not in the import map, or installed in node_modules.`,
  );
}
