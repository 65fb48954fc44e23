// The `exports` and `imports` of a package.json: https://nodejs.org/api/packages.html#package-entry-points
import { mode } from 'native:compiler';
import { rules } from 'native:host';
import { inBrowser } from '../common/host_kind.ts';
import { loadError } from './files.ts';
import { type Package, within } from './packages.ts';

export type Condition = 'import' | 'require';

function applies(key: string, condition: Condition): boolean {
  if (inBrowser) return [condition, 'browser', 'module', 'svelte', mode(), 'default'].includes(key);
  if (key === 'module-sync') return rules.requireOfEsModule === true;
  return key === condition || key === 'node' || key === 'default';
}

/** Undefined if no condition applies, and null if the target is closed on purpose. */
function chooseTarget(target: unknown, condition: Condition): string | null | undefined {
  if (typeof target !== 'object' || target === null) return typeof target === 'string' ? target : null;
  const isList = Array.isArray(target);
  for (const [key, option] of Object.entries(target)) {
    const chosen = isList || applies(key, condition) ? chooseTarget(option, condition) : undefined;
    if (isList ? chosen?.startsWith('./') : chosen !== undefined) return chosen;
  }
  return undefined;
}

/** The key that matches a name, and what its `*` stands for. The longest part before the `*` wins. */
export function matchPattern(keys: string[], name: string): { key: string; star: string } | undefined {
  if (keys.includes(name)) return { key: name, star: '' };
  const [key] = keys
    .filter((pattern) => {
      const [before, after] = pattern.split('*');
      return after !== undefined && name.length >= pattern.length && name.startsWith(before) && name.endsWith(after);
    })
    .sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length);
  if (key === undefined) return undefined;
  const start = key.indexOf('*');
  return { key, star: name.slice(start, start + name.length - key.length + 1) };
}

function lookUp(map: Record<string, unknown>, name: string, condition: Condition): string | undefined {
  const match = matchPattern(Object.keys(map), name);
  return match && chooseTarget(map[match.key], condition)?.split('*').join(match.star);
}

function pathInside({ directory }: Package, target: string): string {
  if (!target.startsWith('./') || /\/(\.\.?|node_modules)(\/|$)/.test(target)) {
    const where = within(directory, 'package.json');
    throw loadError('ERR_INVALID_PACKAGE_TARGET', `Invalid target "${target}" defined in the package config ${where}`);
  }
  return within(directory, target.slice('./'.length));
}

/** The path that a package exports as `subpath`, which is '.' or starts with './'. */
export function exportedPath(owner: Package, subpath: string, condition: Condition): string {
  const exported = owner.manifest.exports as Record<string, unknown>;
  const hasSubpaths = typeof exported === 'object' && Object.keys(exported)[0]?.startsWith('.');
  const target = lookUp(hasSubpaths ? exported : { '.': exported }, subpath, condition);
  if (target !== undefined) return pathInside(owner, target);
  const problem =
    subpath === '.' ? 'No "exports" main defined' : `Package subpath '${subpath}' is not defined by "exports"`;
  throw loadError('ERR_PACKAGE_PATH_NOT_EXPORTED', `${problem} in ${within(owner.directory, 'package.json')}`);
}

/** What a `#name` stands for: a path inside the package, or a bare specifier. */
export function importedSpecifier(owner: Package | undefined, name: string, condition: Condition): string {
  const target = owner && lookUp(Object(owner.manifest.imports), name, condition);
  if (owner && target) return /^[./]/.test(target) ? pathInside(owner, target) : target;
  const where = owner ? ` in package ${within(owner.directory, 'package.json')}` : '';
  const message = `Package import specifier "${name}" is not defined${where}`;
  throw loadError('ERR_PACKAGE_IMPORT_NOT_DEFINED', message, TypeError);
}
