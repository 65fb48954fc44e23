// Node's built-in modules, as far as the host has them.
import { profileName, rules } from 'native:host';
import { chargeBuiltinLoad, hasEmbeddedModule } from 'native:module_files';
import { settings } from './settings.ts';

const EVERYWHERE =
  'assert async_hooks buffer child_process cluster console constants crypto dgram dns domain events fs http http2 ' +
  'https inspector module net os path perf_hooks process punycode querystring readline repl stream string_decoder ' +
  'sys timers tls trace_events tty url util v8 vm zlib';
const SINCE_11 = `${EVERYWHERE} worker_threads`;
const SINCE_18 =
  `${SINCE_11} assert/strict diagnostics_channel dns/promises fs/promises path/posix path/win32 readline/promises ` +
  'stream/consumers stream/promises stream/web timers/promises util/types wasi node:test node:test/reporters';
const SINCE_20 = `${SINCE_18} inspector/promises node:sea`;
const CURRENT = `${SINCE_20} node:sqlite`;

const OLDER_HOSTS: Record<string, string | undefined> = {
  node10: EVERYWHERE,
  node11: SINCE_11,
  node18: SINCE_18,
  node20: SINCE_20,
};

/** Those that need the `node:` prefix are listed with it. */
export const builtinNames = OLDER_HOSTS[profileName] ?? CURRENT;

/** The one built-in that Node lacks. It lets a script watch the loop. */
const OURS = 'phaseloop';

function isListed(specifier: string, names: string): boolean {
  if (specifier.includes(' ')) return false;
  return [specifier, specifier.replace('node:', '')].some((name) => ` ${names} `.includes(` ${name} `));
}

export function isBuiltin(specifier: string): boolean {
  if (specifier === OURS || settings.standIns.has(specifier)) return true;
  return (rules.esModules || !specifier.startsWith('node:')) && isListed(specifier, builtinNames);
}

export function isBuiltinOfCurrentNode(specifier: string): boolean {
  return isListed(specifier, CURRENT);
}

const loaded = new Set<string>();

export function loadBuiltin(specifier: string): unknown {
  const standIn = settings.standIns.get(specifier);
  if (standIn) return standIn();
  const id = `bindings/node/lib/${specifier.replace('node:', '')}.ts`;
  if (!hasEmbeddedModule(id)) throw require('../common/unsupported.ts').unsupported(`The module '${specifier}'`);
  if (!loaded.has(id)) {
    chargeBuiltinLoad();
    loaded.add(id);
    if (OLDER_HOSTS[profileName]) {
      const release = Number(profileName.slice('node'.length));
      require('../node/older_releases.ts').ageBuiltin(specifier.replace('node:', ''), require(id).default, release);
    }
  }
  return require(id).default;
}
