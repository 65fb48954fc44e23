// https://html.spec.whatwg.org/#import-maps
import { absolute } from '../resources.ts';
import { asUrl, remapping } from './specifiers.ts';

/** A null address blocks its specifier. */
type SpecifierMap = Map<string, string | null>;

/** By the prefix of the importers that each is for. The empty one is for all. */
const scopes = new Map<string, SpecifierMap>();

const isPrefixOf = (key: string, text: string) => key === text || (key.endsWith('/') && text.startsWith(key));
const longestFirst = (keys: Iterable<string>) => [...keys].sort((a, b) => b.length - a.length);

function addScope(scope: string, given: Record<string, unknown>): void {
  const map: SpecifierMap = scopes.get(scope) ?? new Map();
  scopes.set(scope, map);
  for (const [specifier, target] of Object.entries(given)) {
    const key = asUrl(specifier) ?? specifier;
    // An earlier map wins.
    if (!map.has(key)) map.set(key, (typeof target === 'string' && asUrl(target)) || null);
  }
}

function lookUp(specifier: string, importer: string): string | undefined {
  const wanted = asUrl(specifier, importer) ?? specifier;
  for (const scope of longestFirst(scopes.keys()).filter((each) => each === '' || isPrefixOf(each, importer))) {
    const map = scopes.get(scope) as SpecifierMap;
    const key = longestFirst(map.keys()).find((each) => isPrefixOf(each, wanted));
    if (key === undefined) continue;
    const target = map.get(key);
    if (!target) throw new TypeError(`Failed to resolve module specifier "${specifier}": the import map blocks it.`);
    return target + wanted.slice(key.length);
  }
  return undefined;
}

export function addImportMap(json: string): void {
  const { imports = {}, scopes: scoped = {} } = JSON.parse(json);
  addScope('', imports);
  for (const scope of Object.keys(scoped)) addScope(absolute(scope), scoped[scope]);
  remapping.lookUp = lookUp;
}
