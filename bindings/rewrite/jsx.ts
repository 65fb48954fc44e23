// What JSX is turned into: as a comment in the file says, or else tsconfig.json, or else as the file's imports suggest.
import type { Options } from 'sucrase';
import type { CompilerOptions } from '../modules/tsconfig.ts';

export function jsxSettings(source: string, config: CompilerOptions): Partial<Options> {
  const pragma = (name: string) => new RegExp(`(?:/\\*|//|^\\s*\\*).*@${name}\\s+([^\\s*]+)`, 'm').exec(source)?.[1];
  const imports = (name: string) => new RegExp(`(from|import)\\s*['"]${name}['"/]`).test(source);
  const importsH = /\bimport\s*\{[^}]*\bh\b/.test(source);

  const jsxPragma = pragma('jsx') ?? config.jsxFactory ?? (importsH ? 'h' : undefined);
  const jsxFragmentPragma =
    pragma('jsxFrag') ?? config.jsxFragmentFactory ?? (jsxPragma === 'h' ? 'Fragment' : undefined);
  const library = ['react', 'react-dom', 'preact', 'vue'].find(imports)?.replace('-dom', '');
  const jsxImportSource = pragma('jsxImportSource') ?? config.jsxImportSource ?? library;

  const said = pragma('jsxRuntime') ?? (pragma('jsx') && 'classic') ?? (pragma('jsxImportSource') && 'automatic');
  const configured = config.jsx === 'react' ? 'classic' : config.jsx?.startsWith('react-jsx') ? 'automatic' : undefined;
  const hasFactory = jsxPragma !== undefined || /\b(import|as|const|let|var)\s+React\b/.test(source);
  const guessed = hasFactory || jsxImportSource === undefined ? 'classic' : 'automatic';
  const jsxRuntime = (said ?? configured ?? guessed) === 'automatic' ? 'automatic' : 'classic';
  return { jsxRuntime, jsxPragma, jsxFragmentPragma, jsxImportSource };
}

/** The automatic runtime comes as an import, which would make a CommonJS file an ES module. */
export function requireRuntime(code: string, source: string): string {
  if (/^\s*(import|export)\b/m.test(source) || !/\brequire\(/.test(source)) return code;
  const asRequire = (_: string, names: string, from: string) =>
    `const {${names.replaceAll(' as ', ': ')}} = require(${from});`;
  return code.replace(/import \{([^}]*)\} from ("[^"]*");/g, asRequire);
}
