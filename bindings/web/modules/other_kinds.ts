// Files that are not JavaScript, as the modules that a bundler makes of them.
import { compileSvelte } from 'native:compiler';
import { unsupported } from '../../common/unsupported.ts';
import type { ScriptFile } from '../script_files.ts';
import { findForPage } from './packages.ts';

const addStyle = (css: string) =>
  `document.head.appendChild(document.createElement('style')).textContent = ${JSON.stringify(css)};`;

function fromSvelte({ source, name }: ScriptFile): string {
  const compiler = findForPage('svelte/compiler', name, 'require');
  if (!compiler) throw new TypeError(`${name} needs the package svelte, which is not installed`);
  const { js, css, error } = JSON.parse(compileSvelte(source, name, compiler));
  if (error) throw new SyntaxError(error);
  return css ? `${js}\n${addStyle(css)}` : js;
}

export function asJavaScript(file: ScriptFile): string {
  const { name, source, url } = file;
  if (/\.svelte(\.[jt]s)?$/i.test(name)) return fromSvelte(file);
  if (/\.json$/i.test(name)) return `export default JSON.parse(${JSON.stringify(source)});`;
  if (/\.(vue|module\.css|s[ac]ss|less)$/i.test(name)) {
    throw unsupported(`Importing ${name.slice(name.lastIndexOf('/') + 1)}`, { advice: 'Build it first.' });
  }
  return /\.css$/i.test(name) ? addStyle(source) : `export default ${JSON.stringify(new URL(url).pathname)};`;
}
