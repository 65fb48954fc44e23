import { type Transform, transform } from 'sucrase';

/** Keeps every line where it is. Throws a SyntaxError with a `loc`. */
export function transpile(source: string, fileName: string): string {
  const transforms: Transform[] = /x$/i.test(fileName) ? ['typescript', 'jsx'] : ['typescript'];
  return transform(source, { transforms, disableESTransforms: true, production: true }).code;
}

/** A source that does not parse comes back as it is, so that the engine refuses it like any other. */
export function stripTypes(source: string, fileName: string): string {
  try {
    return transpile(source, fileName);
  } catch {
    return source;
  }
}
