// fetch, over the HTTP client. On the virtual clock another machine's reply is a stand-in.

import { awaitStandIn, charge, reachesOtherMachines } from 'native:sockets';
import { type Download, takeContent } from '../../common/fetch/body.ts';
import { fieldsOf, Headers } from '../../common/fetch/headers.ts';
import { Request, type RequestInit, signalOf } from '../../common/fetch/request.ts';
import { networkResponse, nullBodyStatuses, type Response, redirectStatuses } from '../../common/fetch/response.ts';
import { unsupported } from '../../common/unsupported.ts';
import { URL } from '../../common/url.ts';
import type { ClientRequest } from './client_request.ts';
import { toPairs } from './fields.ts';
import type { IncomingMessage } from './incoming.ts';

/** One request of a chain of redirects. */
interface Hop {
  url: URL;
  method: string;
  headers: Headers;
  body: Uint8Array | Download | null;
}

const maxRedirects = 20;
const defaultHeaders = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};

const methodsWithBody = ['POST', 'PUT', 'PATCH'];

const failed = (cause: unknown): TypeError => new TypeError('fetch failed', { cause });
const isThisMachine = ({ hostname }: URL): boolean =>
  /^((.+\.)?localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);

async function upload(request: ClientRequest, body: Download): Promise<void> {
  for (let next = await body.read(); !next.done; next = await body.read()) request.write(next.value);
  request.end();
}

function send({ url, method, headers, body }: Hop, signal?: AbortSignal): Promise<IncomingMessage> {
  const { ClientRequest } = require('./client_request.ts') as typeof import('./client_request.ts');
  const { withConnection } = require('./fetch_connections.ts') as typeof import('./fetch_connections.ts');
  const closes = method === 'HEAD' || (body !== null && !methodsWithBody.includes(method));
  const given = fieldsOf(headers).map(([name, values]) => [name, values.join(', ')]);
  const added = Object.entries(defaultHeaders).filter(([name]) => !headers.has(name));
  const fields = [['host', url.host], ['connection', method === 'HEAD' ? 'close' : 'keep-alive'], ...given, ...added];
  if (body instanceof Uint8Array && !headers.has('content-length')) fields.push(['content-length', `${body.length}`]);

  return new Promise((resolve, reject) => {
    const options = { method, signal, headers: Object.fromEntries(fields) };
    const request = withConnection(
      url.origin,
      closes,
      (agent) => new ClientRequest(url, { ...options, agent }, resolve),
    );
    request.once('socket', (socket) => socket.connecting && socket.once('connect', () => charge('fetchConnect')));
    request.on('error', (cause) => reject(failed(cause)));
    if (body === null || body instanceof Uint8Array) request.end(body);
    else upload(request, body).catch((error) => request.destroy(error));
  });
}

/** The body is read as it comes, whether or not the script wants it, so that the connection is freed. */
function download(response: IncomingMessage, signal?: AbortSignal): Download {
  const isCompressed = /^(x-)?(gzip|deflate)$/i.test(`${response.headers['content-encoding']}`);
  const source = isCompressed ? response.pipe(require('node:zlib').createUnzip()) : response;
  const chunks: Uint8Array[] = [];
  let end: { error?: unknown } | undefined;
  let wake = () => {};
  const finish = (cause?: Error) => {
    end ??= { error: cause && (signal?.aborted ? signal.reason : new TypeError('terminated', { cause })) };
    wake();
  };
  source.on('data', (chunk: Buffer) => {
    chunks.push(new Uint8Array(chunk));
    wake();
  });
  source.on('end', finish).on('error', finish);
  response.on('error', finish);
  return {
    async read() {
      while (chunks.length === 0 && !end) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      if (chunks.length === 0 && end?.error) throw end.error;
      return { done: chunks.length === 0, value: chunks.shift() };
    },
    cancel: () => response.destroy(),
  };
}

function redirect(hop: Hop, status: number, location: string): Hop {
  const url = new URL(location, hop.url.href);
  const headers = new Headers(hop.headers);
  if (url.origin !== hop.url.origin) for (const name of ['authorization', 'cookie']) headers.delete(name);
  const becomesGet = status === 303 ? hop.method !== 'HEAD' : status <= 302 && hop.method === 'POST';
  if (!becomesGet) return { ...hop, url, headers };
  for (const name of ['content-type', 'content-length', 'content-encoding']) headers.delete(name);
  return { url, headers, method: 'GET', body: null };
}

function answerWithoutNetwork(url: URL, signal?: AbortSignal): Promise<Response> {
  const respond = ({ status, type, body }: { status: number; type: string; body: Uint8Array }) =>
    networkResponse({ url: url.href, status, statusText: 'OK', headers: { 'content-type': type }, body });
  if (url.protocol === 'data:') {
    const found = (
      require('../../common/fetch/data_url.ts') as typeof import('../../common/fetch/data_url.ts')
    ).fromDataUrl(url.href);
    return found ? Promise.resolve(respond(found)) : Promise.reject(failed(new Error('failed to fetch the data URL')));
  }
  if (!/^https?:$/.test(url.protocol)) return Promise.reject(failed(new Error('unknown scheme')));
  if (reachesOtherMachines) return Promise.reject(unsupported('fetch of an https URL'));
  const { standInFor } = require('../../common/fetch/stand_in.ts') as typeof import('../../common/fetch/stand_in.ts');
  const reply = standInFor(url.href);
  return new Promise((resolve) => awaitStandIn(() => signal?.aborted || resolve(respond(reply))));
}

async function follow(request: Request, signal?: AbortSignal): Promise<Response> {
  let hop: Hop = {
    url: new URL(request.url),
    method: request.method,
    headers: request.headers,
    body: takeContent(request),
  };
  for (let redirects = 0; redirects <= maxRedirects; redirects++) {
    if (hop.url.protocol !== 'http:' || !(reachesOtherMachines || isThisMachine(hop.url)))
      return answerWithoutNetwork(hop.url, signal);
    const response = await send(hop, signal);
    const status = response.statusCode as number;
    const content = download(response, signal);
    const { location } = response.headers;
    if (!redirectStatuses.includes(status) || !location || request.redirect === 'manual') {
      return networkResponse({
        status,
        statusText: response.statusMessage as string,
        headers: toPairs(response.rawHeaders) as string[][],
        url: hop.url.href.replace(/#.*/, ''),
        redirected: redirects > 0,
        body: hop.method === 'HEAD' || nullBodyStatuses.includes(status) ? null : content,
      });
    }
    if (request.redirect === 'error') throw failed(new Error('unexpected redirect'));
    hop = redirect(hop, status, `${location}`);
  }
  throw failed(new Error('redirect count exceeded'));
}

export function fetch(input: unknown, init?: RequestInit): Promise<Response> {
  return new Promise((resolve, reject) => {
    charge('fetch');
    const request = new Request(input, init);
    const signal = signalOf(request);
    const abort = () => reject(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener('abort', abort);
    follow(request, signal)
      .then(resolve, reject)
      .then(() => signal?.removeEventListener('abort', abort));
  });
}
