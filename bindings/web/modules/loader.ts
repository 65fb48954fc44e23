// The modules of a page or a worker, through the same compiler as Node's.
import { expectCompiling } from 'native:web';
import { type Definition, loadGraph } from '../../modules/graph.ts';
import { pathAt } from '../resources.ts';
import { readScript, type ScriptFile } from '../script_files.ts';
import { resolveSpecifier } from './specifiers.ts';

const commonJs = () => require('./commonjs.ts') as typeof import('./commonjs.ts');
const facades = () => require('../../modules/facade.ts') as typeof import('../../modules/facade.ts');
const files = () => require('../../modules/files.ts') as typeof import('../../modules/files.ts');
const otherKinds = () => require('./other_kinds.ts') as typeof import('./other_kinds.ts');

const otherKind = /\.(json|s?[ac]ss|less|svelte(\.[jt]s)?|vue|svg|png|jpe?g|gif|webp)$/i;

function isCommonJsAt(url: string): boolean {
  const path = pathAt(url) ?? '';
  return /\.cjs$|\/node_modules\/.*\.js$/.test(path) && commonJs().isCommonJs(path);
}

/** Every import so far, for `served_files.ts`. */
export const resolutions: { importer: string; specifier: string; url: string }[] = [];

/** Each importer whose source is given gets a CommonJS file with the names that it asks for. */
export function resolveModule(specifier: string, importer: string, source?: string): string {
  let url = resolveSpecifier(specifier, importer);
  if (isCommonJsAt(url)) {
    url = files().urlOfPath(pathAt(url) as string);
    if (source) url = facades().askingFor(url, specifier, source);
  }
  resolutions.push({ importer, specifier, url });
  return url;
}

const urlsByName = new Map<string, string>();
let packageCodeRead = 0;

export function defineModule(url: string, given?: ScriptFile): Definition {
  if (url.startsWith('file:') && isCommonJsAt(url)) return commonJs().defineCommonJs(url);
  const file = given ?? readScript(url);
  if (!file) throw new TypeError(`Failed to fetch module: ${url}`);
  const source = otherKind.test(file.name) ? otherKinds().asJavaScript(file) : file.source;
  // The engine knows a module by its name, and one file can hold several, or be imported with a query.
  const name = (urlsByName.get(file.name) ?? url) === url ? file.name : `${file.name}#${urlsByName.size}`;
  urlsByName.set(name, url);
  if (name.includes('/node_modules/')) packageCodeRead += source.length;
  const meta = () => ({ url, resolve: (specifier: string) => resolveSpecifier(specifier, url) });
  return { name, source, resolve: (specifier) => resolveModule(specifier, url, source), meta };
}

/**
 * Runs the module at `url` and what it imports, at once, and resolves with its namespace one job after its end.
 * `given` is for a module whose source is already at hand.
 */
export async function runModule(url: string, given?: ScriptFile): Promise<unknown> {
  try {
    const { root } = loadGraph(url, (wanted) => defineModule(wanted, wanted === url ? given : undefined));
    expectCompiling(packageCodeRead);
    packageCodeRead = 0;
    await root.evaluate();
    return root.namespace;
  } catch (error) {
    throw require('../../modules/link_error.ts').claimRejection(error);
  }
}
