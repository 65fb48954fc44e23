// Node's built-in modules, as far as the host has them.
import { rules } from 'native:host';
import { chargeBuiltinLoad, hasEmbeddedModule } from 'native:module_files';
import { builtinModules, currentBuiltinModules } from 'native:releases';
import { conform } from 'native:surface';
import { settings } from './settings.ts';

const builtinNames = builtinModules();

/** The one built-in that Node lacks. It lets a script watch the loop. */
const OURS = 'phaseloop';

function isListed(specifier: string, names: string[]): boolean {
  return names.includes(specifier) || names.includes(specifier.replace('node:', ''));
}

export function isImportableBuiltin(specifier: string): boolean {
  if (specifier === OURS || settings.standIns.has(specifier)) return true;
  return isListed(specifier, builtinNames);
}

/** `require` learnt the `node:` prefix later than `import`. */
export function isBuiltin(specifier: string): boolean {
  const refusesPrefix = !rules.requiresWithNodePrefix && !settings.standIns.has(specifier);
  return !(refusesPrefix && specifier.startsWith('node:')) && isImportableBuiltin(specifier);
}

export function isBuiltinOfCurrentNode(specifier: string): boolean {
  return isListed(specifier, currentBuiltinModules());
}

const loaded = new Map<string, object>();

export function loadBuiltin(specifier: string): unknown {
  const standIn = settings.standIns.get(specifier);
  if (standIn) return standIn();
  const name = specifier.replace('node:', '');
  const id = `bindings/node/lib/${name}.ts`;
  if (!loaded.has(name)) {
    chargeBuiltinLoad();
    // One that we lack loads all the same, so that a package which only mentions it does too.
    loaded.set(name, hasEmbeddedModule(id) ? require(id).default : {});
    conform(loaded.get(name) as object, `node:${name}`);
  }
  return loaded.get(name);
}
