import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';
import { jestReplacements } from './jest_replacements.ts';
import { type Patch, streamPatches, streamReplacements } from './stream_patches.ts';

const allPatches: Record<string, Patch[]> = {
  ...streamPatches,
  // Node warns of url.parse only outside packages, and never through the console.
  'unenv/dist/runtime/node/url.mjs': [['let urlParseWarned = false', 'let urlParseWarned = true']],
  // The table of entities takes ten times as long to load as the parser, and most markup has none.
  'parse5/dist/tokenizer/index.js': [
    ["import { HtmlEntityDecoder, DecodingMode } from 'entities/decode';", 'let HtmlEntityDecoder, DecodingMode;'],
    ['this.entityDecoder = new', 'this.newEntityDecoder = () => new'],
    [
      'this.entityDecoder.startEntity(',
      `({ HtmlEntityDecoder, DecodingMode } = require('entities/decode'));
      (this.entityDecoder ??= this.newEntityDecoder()).startEntity(`,
    ],
  ],
};
const replacements: Record<string, string> = {
  ...streamReplacements,
  ...jestReplacements,
  // The selector engine walks our own tree.
  'domutils/dist/index.js': 'export {}',
  'path-unified/src/validators.js': "export { validateObject, validateString } from 'bindings/common/coded_errors.ts'",
};

function patched(file: string, path: string): string | undefined {
  return allPatches[file]?.reduce(
    (source, [find, replacement]) => {
      if (source.split(find).length !== 2) throw new Error(`${file} must contain this exactly once:\n${find}`);
      return source.replace(find, () => replacement);
    },
    readFileSync(path, 'utf8'),
  );
}

/** Applies our patches to the files of npm packages as they are bundled. */
export const patches: Plugin = {
  name: 'patches',
  setup(build) {
    // What a patch requires of ours stays outside the bundle.
    build.onResolve({ filter: /^(native:|bindings\/)/ }, ({ path }) => ({ path, external: true }));
    build.onResolve({ filter: /^string_decoder\/$/ }, () => ({ path: 'node:string_decoder', external: true }));
    build.onLoad({ filter: /node_modules/ }, ({ path }) => {
      const file = path.slice(path.lastIndexOf('node_modules/') + 'node_modules/'.length);
      const contents = replacements[file] ?? patched(file, path);
      return contents === undefined ? undefined : { contents };
    });
  },
};
