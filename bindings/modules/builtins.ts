// Node's built-in modules, as far as the host has them.
import { rules } from 'native:host';
import { chargeBuiltinLoad, hasEmbeddedModule } from 'native:module_files';
import { absentExports, builtinModules, currentBuiltinModules, formerExports } from 'native:releases';
import { settings } from './settings.ts';

const builtinNames = builtinModules();

/** The one built-in that Node lacks. It lets a script watch the loop. */
const OURS = 'phaseloop';

function isListed(specifier: string, names: string[]): boolean {
  return names.includes(specifier) || names.includes(specifier.replace('node:', ''));
}

export function isBuiltin(specifier: string): boolean {
  if (specifier === OURS || settings.standIns.has(specifier)) return true;
  return (rules.esModules || !specifier.startsWith('node:')) && isListed(specifier, builtinNames);
}

export function isBuiltinOfCurrentNode(specifier: string): boolean {
  return isListed(specifier, currentBuiltinModules());
}

const loaded = new Set<string>();

export function loadBuiltin(specifier: string): unknown {
  const standIn = settings.standIns.get(specifier);
  if (standIn) return standIn();
  const name = specifier.replace('node:', '');
  const id = `bindings/node/lib/${name}.ts`;
  if (!hasEmbeddedModule(id)) throw require('../common/unsupported.ts').unsupported(`The module '${specifier}'`);
  if (!loaded.has(id)) {
    chargeBuiltinLoad();
    loaded.add(id);
    const absent = absentExports(name);
    const former = formerExports(name);
    if (absent.length > 0 || former.length > 0) {
      require('../node/older_releases.ts').ageBuiltin(require(id).default, absent, former);
    }
  }
  return require(id).default;
}
