// The HTTP request that opens a WebSocket: https://www.rfc-editor.org/rfc/rfc6455#section-4.1.
import { charge } from 'native:sockets';
import { createHash } from 'node:crypto';
import type { URL } from '../../common/url.ts';
import { ClientRequest } from '../http/client_request.ts';
import type { IncomingMessage } from '../http/incoming.ts';
import type { Socket } from '../net/socket.ts';

export interface Connection {
  socket: Socket;
  protocol: string;
}

const acceptSuffix = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
let opened = 0;

/** Not random, since a search would then try other random numbers for no gain. */
const nextKey = (): string => createHash('md5').update(`${++opened}`).digest('base64');

function isAccepted({ headers }: IncomingMessage, key: string, protocols: string[]): boolean {
  const protocol = headers['sec-websocket-protocol'] as string | undefined;
  return (
    `${headers.upgrade}`.toLowerCase() === 'websocket' &&
    headers['sec-websocket-accept'] ===
      createHash('sha1')
        .update(key + acceptSuffix)
        .digest('base64') &&
    headers['sec-websocket-extensions'] === undefined &&
    (protocol === undefined ? protocols.length === 0 : protocols.includes(protocol))
  );
}

export function connect(url: URL, protocols: string[], given: object, signal: AbortSignal): Promise<Connection> {
  charge('fetch');
  const key = nextKey();
  const headers = {
    host: url.host,
    connection: 'upgrade',
    upgrade: 'websocket',
    ...given,
    'sec-websocket-key': key,
    'sec-websocket-version': '13',
    ...(protocols.length > 0 && { 'sec-websocket-protocol': protocols.join(', ') }),
    accept: '*/*',
    'accept-language': '*',
    'sec-fetch-mode': 'websocket',
    'user-agent': 'node',
    pragma: 'no-cache',
    'cache-control': 'no-cache',
    'accept-encoding': 'gzip, deflate',
  };
  return new Promise((resolve, reject) => {
    const request = new ClientRequest(url.href.replace(/^ws/, 'http'), { headers, agent: false, signal });
    const refuse = (socket: { destroy(): void }) => {
      socket.destroy();
      reject(new Error('Received network error or non-101 status code.'));
    };
    request.once('socket', (socket) => socket.once('connect', () => charge('fetchConnect')));
    request.on('error', () => refuse(request)).on('response', refuse);
    request.on('upgrade', (response: IncomingMessage, socket: Socket, head: Uint8Array) => {
      socket.on('error', () => socket.destroy());
      if (!isAccepted(response, key, protocols)) return refuse(socket);
      if (head.length > 0) socket.unshift(head);
      resolve({ socket, protocol: `${response.headers['sec-websocket-protocol'] ?? ''}` });
    });
    request.end();
  });
}
