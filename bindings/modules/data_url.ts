import { Buffer } from 'node:buffer';
import { loadError } from './files.ts';

function decode(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

/** The module that a `data:` URL holds. JSON becomes its default export. */
export function moduleSourceOf(url: string): string {
  const [, type, parameters, body] = /^data:([^;,]*)([^,]*),([^#]*)/.exec(url) ?? [];
  if (body === undefined) throw loadError('ERR_INVALID_URL', `Invalid URL: ${url}`, TypeError);
  const text = parameters.endsWith(';base64') ? Buffer.from(decode(body), 'base64').toString() : decode(body);
  if (type === 'application/json') return `export default JSON.parse(${JSON.stringify(text)});`;
  if (/^(text|application)\/javascript$/i.test(type.trim())) return text;
  throw loadError('ERR_UNKNOWN_MODULE_FORMAT', `Unknown module format: ${type} for URL ${url}`, RangeError);
}
