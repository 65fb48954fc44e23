// https://fetch.spec.whatwg.org/#response-class
import { inspectAs, tagClasses } from '../properties.ts';
import { Body, type Content, copyContent, extractBody, setContent } from './body.ts';
import { freezeHeaders, Headers, type HeadersInit } from './headers.ts';

export interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: HeadersInit;
}

/** What only the runtime can say of a response. */
interface Origin {
  url: string;
  type: string;
  redirected: boolean;
}

export const nullBodyStatuses = [101, 204, 205, 304];
export const redirectStatuses = [301, 302, 303, 307, 308];

/** The response that `fetch` gives. */
export let networkResponse: (reply: ResponseInit & Partial<Origin> & { body: Content }) => Response;

export class Response extends Body {
  #status: number;
  readonly #statusText: string;
  readonly #headers: Headers;
  #origin: Origin = { url: '', type: 'default', redirected: false };

  constructor(body?: unknown, init?: ResponseInit | null) {
    super();
    this.#status = Number(init?.status ?? 200);
    if (!(this.#status >= 200 && this.#status <= 599)) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    this.#statusText = `${init?.statusText ?? ''}`;
    this.#headers = new Headers(init?.headers);
    const [content, type] = extractBody(body);
    if (content && nullBodyStatuses.includes(this.#status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${this.#status}`);
    }
    if (type && !this.#headers.has('content-type')) this.#headers.set('content-type', type);
    setContent(this, content);
  }

  static {
    networkResponse = ({ status = 200, statusText, headers, body, url = '', type = 'basic', redirected = false }) => {
      const response = new Response(null, { statusText, headers });
      response.#status = status;
      response.#origin = { url, type, redirected };
      freezeHeaders(response.#headers);
      setContent(response, body, true);
      return response;
    };
  }

  static error(): Response {
    return networkResponse({ status: 0, type: 'error', body: null });
  }

  static json(data: unknown, init?: ResponseInit): Response {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const headers = new Headers(init?.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { ...init, headers });
  }

  static redirect(url: unknown, status = 302): Response {
    if (!redirectStatuses.includes(status)) throw new RangeError(`Invalid status code ${status}`);
    const location = (require('./request.ts') as typeof import('./request.ts')).parseUrl(url);
    return networkResponse({ status, type: 'default', headers: { location }, body: null });
  }

  get status(): number {
    return this.#status;
  }
  get statusText(): string {
    return this.#statusText;
  }
  get ok(): boolean {
    return this.#status >= 200 && this.#status <= 299;
  }
  get headers(): Headers {
    return this.#headers;
  }
  get url(): string {
    return this.#origin.url;
  }
  get type(): string {
    return this.#origin.type;
  }
  get redirected(): boolean {
    return this.#origin.redirected;
  }

  clone(): Response {
    const copy = new Response(null, { statusText: this.#statusText, headers: this.#headers });
    copy.#status = this.#status;
    copy.#origin = this.#origin;
    setContent(copy, copyContent(this));
    return copy;
  }
}

tagClasses(Response);
inspectAs(Response, ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url']);
