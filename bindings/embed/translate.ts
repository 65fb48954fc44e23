import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import * as esbuild from 'esbuild';
import { leanExports } from './lean_exports.ts';
import { lowerAsyncIteration } from './lower.ts';
import { markedGlobals, withOwnGlobals } from './own_globals.ts';
import { patches } from './patch.ts';
import { root } from './root.ts';

export interface Translation {
  /** Its value is `function (exports, require, module, Promise) {…}`. */
  script: string;
  /** The ids of the npm packages that it requires. */
  packages: string[];
}

const tsconfigRaw = readFileSync(join(root, 'tsconfig.json'), 'utf8');
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const common = {
  format: 'cjs',
  target: 'es2024',
  legalComments: 'none',
  logLevel: 'error',
  define: markedGlobals,
} as const;

/** A trailing slash picks the npm package where a built-in has the same name. */
const packageName = (specifier: string) => specifier.replace(/\/$/, '');
const namesBuiltin = (specifier: string) => specifier.startsWith('node:') || isBuiltin(specifier);

/** Packages that stand in for a built-in elsewhere. Here the built-in itself is at hand. */
const polyfills = ['process/', 'string_decoder/'];
const staysOutside = (specifier: string) => namesBuiltin(specifier) || packageName(specifier) in dependencies;

async function stripTypes(id: string, source: string): Promise<string> {
  const { code } = await esbuild.transform(source, { ...common, loader: 'ts', sourcefile: id, tsconfigRaw });
  return leanExports(code);
}

/** No script sees the names in these, and short ones make the site smaller. */
const unseenByScripts = ['acorn', 'css-select', 'diff', 'parse5', 'sucrase'];

/** Where a package's usual entry needs WebAssembly. */
const entryFiles: Record<string, string> = { 'cjs-module-lexer': './node_modules/cjs-module-lexer/lexer.js' };

/** Built-ins stay outside a bundle, and so do packages that we depend on ourselves, so that there is one of each. */
async function bundlePackage(specifier: string): Promise<string> {
  const externals: esbuild.Plugin = {
    name: 'externals',
    setup(build) {
      build.onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
        if (kind !== 'entry-point' && polyfills.includes(path)) return { path: packageName(path), external: true };
        const shared = kind !== 'entry-point' && staysOutside(path);
        return shared && packageName(path) !== specifier ? { path, external: true } : undefined;
      });
    },
  };
  const { outputFiles } = await esbuild.build({
    ...common,
    entryPoints: [entryFiles[specifier] ?? (isBuiltin(specifier) ? `${specifier}/` : specifier)],
    absWorkingDir: root,
    platform: 'node',
    supported: { 'dynamic-import': false },
    bundle: true,
    minifyIdentifiers: unseenByScripts.includes(specifier),
    write: false,
    plugins: [patches, externals],
  });
  return outputFiles[0].text;
}

function finalId(specifier: string, importer: string): string {
  if (specifier.startsWith('.')) return posix.join(posix.dirname(importer), specifier);
  if (/^(native:|npm:|bindings\/)/.test(specifier)) return specifier;
  if (namesBuiltin(specifier)) return `bindings/node/lib/${specifier.replace(/^node:/, '')}.ts`;
  return `npm:${packageName(specifier)}`;
}

/** Turns a TypeScript module, or the npm package that `id` names, into a script for QuickJS. */
export async function translate(id: string, source: string): Promise<Translation> {
  const commonJs = id.startsWith('npm:') ? await bundlePackage(id.slice('npm:'.length)) : await stripTypes(id, source);
  const packages = new Set<string>();
  // esbuild prints every call in this one form, and gives a local `require` another name.
  const linked = commonJs.replace(/(?<![\w$.'"`])require\("([^"]+)"\)/g, (call, specifier: string) => {
    // A bundle has taken in all else that it requires, so this is text, such as the code that a compiler emits.
    if (id.startsWith('npm:') && !staysOutside(specifier)) return call;
    const target = finalId(specifier, id);
    if (target.startsWith('npm:')) packages.add(target);
    return `require(${JSON.stringify(target)})${namesBuiltin(specifier) ? '.default' : ''}`;
  });
  const script = `(function (exports, require, module, Promise) {${await lowerAsyncIteration(withOwnGlobals(linked), id)}\n})`;
  return { script, packages: [...packages] };
}
