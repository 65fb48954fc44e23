// Header fields: which are valid, and how repeated ones combine.
import { errors } from '../net/addresses.ts';

export type FieldValue = string | number | readonly string[];

export const isToken = (text: unknown): boolean => typeof text === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(text);

export function validateHeaderName(name: unknown, label = 'Header name'): void {
  if (isToken(name)) return;
  throw errors().codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

/** Any value may be given. V8 writes a built-in function on one line, which makes it a valid one. */
const textOf = (value: unknown): string =>
  typeof value === 'function' ? `${value}`.replace(/\s+\[native code\]\s+/, ' [native code] ') : `${value}`;

export function validateHeaderValue(name: string, value: unknown): void {
  if (value === undefined) {
    throw errors().codedError(
      TypeError,
      'ERR_HTTP_INVALID_HEADER_VALUE',
      `Invalid value "undefined" for header "${name}"`,
    );
  }
  if (/[^\t -~\x80-\xff]/.test(textOf(value))) {
    throw errors().codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
  }
}

/** Fields given as an object, as pairs or as a flat list of names and values. */
export function toPairs(fields: unknown): [string, FieldValue][] {
  if (!Array.isArray(fields)) return Object.entries(fields ?? {});
  if (Array.isArray(fields[0])) return fields;
  return fields.flatMap((name, index) => (index % 2 === 0 ? [[name, fields[index + 1]] as [string, FieldValue]] : []));
}

export function formatField(name: string, value: FieldValue): string {
  const lines = Array.isArray(value) && name.toLowerCase() === 'cookie' ? [value.join('; ')] : [value].flat();
  return lines.map((line) => `${name}: ${textOf(line)}\r\n`).join('');
}

/** The fields of which only the first counts. */
const singletons =
  /^(age|(proxy-)?authorization|content-(length|type)|etag|expires|from|host|if-(un)?modified-since|last-modified|location|max-forwards|referer|retry-after|server|user-agent)$/;

export function combineFields(raw: string[]): Record<string, string | string[]> {
  const combined: Record<string, string | string[]> = {};
  for (let index = 0; index < raw.length; index += 2) {
    const [name, value] = [raw[index].toLowerCase(), raw[index + 1]];
    const earlier = Object.hasOwn(combined, name) ? combined[name] : undefined;
    if (name === 'set-cookie') combined[name] = [...(earlier ?? []), value];
    else if (earlier === undefined) combined[name] = value;
    else if (!singletons.test(name)) combined[name] = `${earlier}${name === 'cookie' ? ';' : ','} ${value}`;
  }
  return combined;
}
