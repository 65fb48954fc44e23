import { transform } from 'sucrase';
import { jsxSettings, requireRuntime } from './jsx.ts';

/** Keeps every line where it is. `jsxOptions` is JSON. Throws a SyntaxError with a `loc`. */
export function transpile(source: string, fileName: string, jsxOptions = '{}'): string {
  const common = { disableESTransforms: true, production: true };
  if (!/x$/i.test(fileName)) return transform(source, { ...common, transforms: ['typescript'] }).code;
  const settings = jsxSettings(source, JSON.parse(jsxOptions));
  return requireRuntime(transform(source, { ...common, ...settings, transforms: ['typescript', 'jsx'] }).code, source);
}

/** A source that does not parse comes back as it is, so that the engine refuses it like any other. */
export function stripTypes(source: string, fileName: string, jsxOptions: string): string {
  try {
    return transpile(source, fileName, jsxOptions);
  } catch {
    return source;
  }
}
