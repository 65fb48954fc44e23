// The browser's proxy for every request. So a page is at http://localhost/, as on the browser host, and reaches nothing else.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { EMPTY_PAGE, type ServedFile, servedFile, type Translation } from './served_file.ts';

export const ORIGIN = 'http://localhost';

const STAND_IN = { type: 'application/json', body: '{}' };

export class Site {
  /** Why a file could not be served. */
  fault: unknown;
  lastReply = 0;
  #folder: string | undefined;
  #translation: Translation = {};
  #files = new Map<string, ServedFile | undefined>();
  readonly #server = createServer((request, response) => this.#answer(request, response));

  async listen(): Promise<number> {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return (this.#server.address() as AddressInfo).port;
  }

  serve(folder: string, translation: Translation = {}): void {
    this.#translation = translation;
    this.#folder = folder;
    this.#files.clear();
    this.fault = undefined;
  }

  /** Each is made once, so that later runs do not wait for it. */
  file(name: string): ServedFile | undefined {
    if (this.#folder === undefined) return EMPTY_PAGE;
    if (!this.#files.has(name)) this.#files.set(name, servedFile(this.#folder, name, this.#translation));
    return this.#files.get(name) ?? (/\.\w+$/.test(name) ? undefined : STAND_IN);
  }

  #answer({ url = '' }: IncomingMessage, response: ServerResponse): void {
    if (!url.startsWith(`${ORIGIN}/`)) {
      response.destroy();
      return;
    }
    let file: ServedFile | undefined;
    try {
      file = this.file(Buffer.from(unescape(url.slice(ORIGIN.length).split('?')[0]), 'latin1').toString());
    } catch (error) {
      this.fault ??= error;
    }
    const { type, body } = file ?? { type: 'text/plain', body: '' };
    response.writeHead(file ? 200 : 404, {
      'Content-Type': type.startsWith('text/') ? `${type}; charset=utf-8` : type,
      'Content-Length': Buffer.byteLength(body),
      'Cache-Control': 'no-store',
    });
    response.end(body);
    this.lastReply = Date.now();
  }
}
