// Listens for `play`. The engine decides on each request: see wasm/port/server.cpp.

import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { asNumber, asText } from '../host/services.ts';
import type { SlowServices } from './main_thread.ts';

/** The engine hears of a signal only between two calls. */
const LONGEST_WAIT_MS = 100;

export function serverServices(): SlowServices {
  const waiting: [IncomingMessage, ServerResponse][] = [];
  let onRequest = () => {};
  let request: IncomingMessage;
  let response: ServerResponse;

  return {
    'server.listen': async (address, port) => {
      const { createServer } = await import('node:http');
      const server = createServer((...exchange) => {
        waiting.push(exchange);
        onRequest();
      });
      return once(server.listen(asNumber(port), asText(address)), 'listening').then(
        () => [(server.address() as AddressInfo).port],
        () => [],
      );
    },
    'server.nextRequest': async () => {
      if (waiting.length === 0) {
        await Promise.race([setTimeout(LONGEST_WAIT_MS), new Promise<void>((resolve) => (onRequest = resolve))]);
      }
      const next = waiting.shift();
      if (!next) return [];
      [request, response] = next;
      const { method, url = '', headers } = request;
      const [path, query] = url.split(/\?(.*)/s);
      const token = new URLSearchParams(query).get('token') ?? '';
      return [JSON.stringify({ method, path, token, host: headers.host, origin: headers.origin })];
    },
    'server.body': async (limit) => {
      const pieces: Buffer[] = [];
      let size = 0;
      try {
        for await (const piece of request) {
          size += piece.length;
          if (size <= asNumber(limit)) pieces.push(piece);
        }
      } catch {
        // The browser has given up.
        return [];
      }
      return size <= asNumber(limit) ? [Buffer.concat(pieces)] : [];
    },
    'server.isWaiting': () => (response.destroyed ? [] : ['yes']),
    'server.reply': (status, headers, body) =>
      void response.writeHead(asNumber(status), JSON.parse(asText(headers))).end(body),
  };
}
