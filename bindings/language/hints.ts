// Says which host lacks what a failed script asked for, and which one has it.
import { profileName, rules } from 'native:host';
import { absentBuiltins, absentGlobals } from 'native:releases';
import { inBrowser } from '../common/host_kind.ts';

const words = (text: string): Set<string> => new Set(text.split(' '));

const BROWSER_GLOBALS = words(
  'window document self location history localStorage sessionStorage alert confirm prompt postMessage ' +
    'addEventListener requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback scheduler ' +
    'MutationObserver ResizeObserver IntersectionObserver XMLHttpRequest Worker Image HTMLElement getComputedStyle',
);
const MODULE_LOCALS = words('require module exports __filename __dirname');
const NODE_GLOBALS = words('process global Buffer setImmediate clearImmediate');

const TRY_NODE = 'Try --host node.';

function hintForGlobal(name: string): string | undefined {
  if (inBrowser) {
    const isNodes = NODE_GLOBALS.has(name) || MODULE_LOCALS.has(name);
    return isNodes ? `${name} belongs to Node, and ${profileName} is a browser. ${TRY_NODE}` : undefined;
  }
  if (BROWSER_GLOBALS.has(name)) return `${name} belongs to browsers, and ${profileName} lacks it. Try --host browser.`;
  if (MODULE_LOCALS.has(name)) {
    return `this file is an ES module, which has no ${name}. Use import and import.meta, or name the file .cjs.`;
  }
  return absentGlobals().includes(name) ? `${profileName} has no global ${name}. ${TRY_NODE}` : undefined;
}

function hintForMethod(callee: string): string | undefined {
  const method = callee.slice(callee.lastIndexOf('.') + 1);
  const absent = absentBuiltins().find((path) => path === callee || path.endsWith(`.prototype.${method}`));
  return absent && `${profileName} has no ${absent}. ${TRY_NODE}`;
}

function hintForModule(specifier: string): string {
  if (require('../modules/builtins.ts').isBuiltinOfCurrentNode(specifier)) {
    return `${profileName} has no built-in module '${specifier}'. ${TRY_NODE}`;
  }
  if (/^[./]/.test(specifier))
    return `${profileName} found no such file. A path is relative to the file that names it.`;
  return `'${specifier}' is neither built into ${profileName} nor installed in a node_modules folder above the script.`;
}

function hintForModuleSyntax(): string {
  if (inBrowser) return 'this is a classic script. Name the file .mjs, or pass --input-type module.';
  if (!rules.esModules) return `${profileName} has no ES modules and no top-level await. ${TRY_NODE}`;
  return `${profileName} reads this file as CommonJS. Name it .mjs, or set "type": "module" in package.json.`;
}

export function hintFor({ name, message, code }: Error & { code?: unknown }): string | undefined {
  const text = String(message);
  const global = /^(\S+) is not defined$/.exec(text)?.[1];
  if (global && name === 'ReferenceError') return hintForGlobal(global);
  const callee = /^(\S+) is not a (?:function|constructor)$/.exec(text)?.[1];
  if (callee) return hintForMethod(callee);
  const [, quoted, builtin] = /^Cannot find (?:module|package) '(.*?)'|^No such built-in module: (.*)/.exec(text) ?? [];
  if (code && (quoted ?? builtin)) return hintForModule(quoted ?? builtin);
  const isModuleSyntax = /outside a module$|^Unexpected token 'export'$/.test(text);
  return isModuleSyntax || (!rules.esModules && text.startsWith('await is only')) ? hintForModuleSyntax() : undefined;
}
