import { URL as PackageURL, URLSearchParams } from 'whatwg-url-minimum';
import type { Blob } from './blob.ts';
import { customInspect, defineHidden, inspectAs } from './properties.ts';

export { URLSearchParams };

const objectUrls = () => require('./object_urls.ts') as typeof import('./object_urls.ts');

export class URL extends PackageURL {
  constructor(input: string | URL, base?: string | URL) {
    try {
      super(`${input}`, base === undefined ? base : `${base}`);
    } catch {
      const details = { code: 'ERR_INVALID_URL', input: `${input}`, ...(base !== undefined && { base: `${base}` }) };
      throw Object.assign(new TypeError('Invalid URL'), details);
    }
  }

  static createObjectURL(blob: Blob): string {
    return objectUrls().createObjectURL(blob);
  }

  static revokeObjectURL(url: string): void {
    objectUrls().revokeObjectURL(url);
  }

  static parse(input: string | URL, base?: string | URL): URL | null {
    return PackageURL.canParse(input, base) ? new URL(input, base) : null;
  }
}

const parts = 'href origin protocol username password host hostname port pathname search searchParams hash';
inspectAs(URL, parts.split(' '));
defineHidden(
  URLSearchParams.prototype,
  customInspect,
  function show(this: URLSearchParams, _depth: number, options: object, inspect: (...args: unknown[]) => string) {
    const pairs = [...this].map((pair) => pair.map((text: string) => inspect(text, options)).join(' => '));
    return `URLSearchParams {${pairs.length > 0 ? ` ${pairs.join(', ')} ` : ''}}`;
  },
);
