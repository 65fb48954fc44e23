import { codedError, invalidArgType, validateString } from '../../common/coded_errors.ts';
import { defineLazy } from '../../common/properties.ts';

const whatwg = () => require('../../common/url.ts') as typeof import('../../common/url.ts');

function legacy(): typeof import('node:url') {
  const exports = require('unenv/node/url');
  // Bundling renames the class, and `inspect` shows its name.
  Object.defineProperty(exports.Url, 'name', { value: 'Url' });
  return exports;
}

function fileURLToPath(location: string | URL): string {
  const url = typeof location === 'string' ? new (whatwg().URL)(location) : location;
  if (typeof url?.href !== 'string') throw invalidArgType('path', ['string', 'URL'], location);
  if (url.protocol !== 'file:') throw codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (url.hostname !== '') {
    const message = `File URL host must be "localhost" or empty on ${process.platform}`;
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
  }
  if (/%2f/i.test(url.pathname)) {
    throw codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(url.pathname);
}

function pathToFileURL(path: string): unknown {
  validateString(path, 'path');
  const resolved: string = require('node:path').resolve(path);
  const absolute = path.endsWith('/') && resolved !== '/' ? `${resolved}/` : resolved;
  return new (whatwg().URL)(
    `file://${encodeURI(absolute).replace(/[#?~]/g, (c) => `%${c.charCodeAt(0).toString(16).toUpperCase()}`)}`,
  );
}

const url = { fileURLToPath, pathToFileURL };
defineLazy(url, { URL: () => whatwg().URL, URLSearchParams: () => whatwg().URLSearchParams });
for (const name of [
  'Url',
  'parse',
  'format',
  'resolve',
  'resolveObject',
  'urlToHttpOptions',
  'domainToASCII',
  'domainToUnicode',
]) {
  defineLazy(url, { [name]: () => legacy()[name as 'parse'] });
}

export default url;
