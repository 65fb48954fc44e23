// Bundles a script and the viewer's style into one page, with a gap for its document.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { root } from '../../bindings/embed/root.ts';

const template = 'app/viewer/page.html';

interface PageSettings {
  /** Values for constants that the script declares. */
  define?: Record<string, string>;
  /** What a Content-Security-Policy must allow beyond the page's own script. */
  moreScripts?: string;
  workers?: string;
}

/** People pass a page on by itself, so it carries the licences of all that is in it. */
function noticesFor(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((input) => input.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const licences = Map.groupBy(['.', ...packages], (folder) => readFileSync(join(root, folder, 'LICENSE'), 'utf8'));
  const notices = [...licences].map(([text, folders]) => {
    const names = folders.map((folder) => (folder === '.' ? 'phaseloop' : folder.replace('node_modules/', '')));
    return `${names.join(', ')}\n\n${text}`;
  });
  return notices.join('\n');
}

export function bundlePage(entry: string, { define, moreScripts = '', workers = "'none'" }: PageSettings = {}) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: [entry, 'app/viewer/style/main.css'],
    outdir: 'viewer',
    bundle: true,
    minify: true,
    target: 'es2024',
    define,
    metafile: true,
    write: false,
  });
  const [script, style] = outputFiles.map(({ text }) => text);
  const inputs = Object.keys(metafile.inputs);
  const hash = createHash('sha256').update(script).digest('base64');
  const parts: Record<string, string> = {
    '@POLICY@': `script-src 'sha256-${hash}' ${moreScripts}; worker-src ${workers}`,
    '@STYLE@': `<style>${style}</style>`,
    '@DOCUMENT@': '<script type="application/json" id="document">@DOCUMENT@</script>',
    '@SCRIPT@': `<script>${script}</script>\n<!--\n${noticesFor(inputs)}-->`,
  };
  const html = readFileSync(join(root, template), 'utf8').replace(/@[A-Z]+@/g, (name) => parts[name]);
  return { html, inputs: [template, ...inputs] };
}
