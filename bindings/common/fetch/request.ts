// https://fetch.spec.whatwg.org/#request-class
import { inspectAs, tagClasses } from '../properties.ts';
import { Body, copyContent, extractBody, setContent, takeContent } from './body.ts';
import { Headers, type HeadersInit } from './headers.ts';

/** The settings that a request only carries, with their defaults. */
const plainSettings = {
  destination: '',
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
};

export interface RequestInit extends Partial<typeof plainSettings> {
  method?: string;
  headers?: HeadersInit;
  body?: unknown;
  signal?: AbortSignal | null;
}

/** The signal that the script gave, if any. Reading `request.signal` would make one. */
export let signalOf: (request: Request) => AbortSignal | undefined;

export function parseUrl(url: unknown): string {
  const { URL } = require('../url.ts') as typeof import('../url.ts');
  try {
    return new URL(`${url}`, (globalThis as { location?: { href: string } }).location?.href).href;
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${url}`, { cause });
  }
}

function normalizeMethod(method: string): string {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

export class Request extends Body {
  declare readonly redirect: string;
  readonly #url: string;
  readonly #method: string;
  readonly #headers: Headers;
  readonly #settings: Record<string, unknown> = {};
  #signal?: AbortSignal;

  constructor(input: unknown, options?: RequestInit | null) {
    super();
    const init = options ?? {};
    const source = input instanceof Request ? input : undefined;
    this.#url = source?.url ?? parseUrl(input);
    this.#method = normalizeMethod(`${init.method ?? source?.method ?? 'GET'}`);
    this.#headers = new Headers(init.headers ?? source?.headers);
    this.#signal = (init.signal === undefined && source ? source.#signal : init.signal) ?? undefined;
    for (const [name, fallback] of Object.entries(plainSettings)) {
      this.#settings[name] = init[name as keyof RequestInit] ?? (source ? source.#settings[name] : fallback);
    }

    const [given, type] = extractBody(init.body);
    const content = given ?? (source ? takeContent(source) : null);
    if (content && (this.#method === 'GET' || this.#method === 'HEAD')) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    if (type && !this.#headers.has('content-type')) this.#headers.set('content-type', type);
    setContent(this, content);
  }

  static {
    signalOf = (request) => request.#signal;
    for (const name in plainSettings) {
      Object.defineProperty(Request.prototype, name, {
        configurable: true,
        get(this: Request) {
          return this.#settings[name];
        },
      });
    }
  }

  get url(): string {
    return this.#url;
  }
  get method(): string {
    return this.#method;
  }
  get headers(): Headers {
    return this.#headers;
  }
  get signal(): AbortSignal {
    this.#signal ??= new (require('../abort.ts').AbortController)().signal as AbortSignal;
    return this.#signal;
  }

  clone(): Request {
    const copy = new Request(this.#url, {
      ...this.#settings,
      method: this.#method,
      headers: this.#headers,
      signal: this.#signal,
    });
    setContent(copy, copyContent(this));
    return copy;
  }
}

tagClasses(Request);
inspectAs(Request, ['method', 'url', 'headers', ...Object.keys(plainSettings), 'signal']);
