// The WebSocket client against a server that writes its frames by hand.
const { createHash } = require('node:crypto');
const http = require('node:http');

const frame = (first, payload = '') => {
  const bytes = Buffer.from(payload);
  const length = bytes.length < 126 ? [bytes.length] : [126, bytes.length >> 8, bytes.length & 255];
  return Buffer.concat([Buffer.from([first, ...length]), bytes]);
};

function* shortFrames(bytes) {
  for (let at = 0; at < bytes.length; at += 6 + (bytes[at + 1] & 127)) {
    const payload = bytes.subarray(at + 6, at + 6 + (bytes[at + 1] & 127));
    yield [bytes[at] & 15, payload.map((byte, index) => byte ^ bytes[at + 2 + (index % 4)])];
  }
}

const greetings = {
  '/fragments': [frame(0x01, 'gr'), frame(0x89, 'p'), frame(0x80, 'üß'), frame(0x82, 'x'.repeat(300))],
  '/bye': [frame(0x81, 'last'), frame(0x88, [15, 160, 111]), frame(0x81, 'too late')],
  '/bad-opcode': [frame(0x83)],
  '/bad-text': [frame(0x81, [255])],
};

const server = http.createServer().on('upgrade', ({ url, headers }, socket) => {
  socket.on('error', () => {}).on('end', () => socket.end());
  if (url === '/refused') return socket.end('HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n');
  const accept = createHash('sha1').update(`${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`);
  const protocol = headers['sec-websocket-protocol'] ? 'sec-websocket-protocol: b\r\n' : '';
  const head = `HTTP/1.1 101 Switching\r\nupgrade: websocket\r\nconnection: upgrade\r\n${protocol}`;
  socket.write(Buffer.concat([Buffer.from(`${head}sec-websocket-accept: ${accept.digest('base64')}\r\n\r\n`), ...(greetings[url] ?? [])]));
  if (url === '/dropped') socket.end();
  socket.on('data', (bytes) => {
    for (const [opcode, payload] of shortFrames(bytes)) {
      if (opcode === 8) socket.end(frame(0x88, payload));
      else socket.write(frame(opcode === 10 ? 0x81 : 0x80 | opcode, payload));
    }
  });
});

function converse(path, { protocols, start, opened, lastMessage } = {}) {
  console.log(path);
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}${path}`, protocols);
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => {
    console.log(' open', socket.readyState, socket.protocol);
    opened?.(socket);
  };
  socket.onmessage = ({ data }) => {
    console.log(' message', data.byteLength ?? data);
    if (data === lastMessage) socket.close(3001, 'done');
  };
  socket.onerror = () => console.log(' error', socket.readyState);
  socket.onclose = ({ code, reason, wasClean }) => console.log(' close', socket.readyState, code, reason, wasClean);
  start?.(socket);
  return new Promise((resolve) => socket.addEventListener('close', () => setTimeout(resolve, 1)));
}

function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(' threw', error.name);
  }
}

server.listen(0, '127.0.0.1', async () => {
  for (const url of ['ftp://a', 'ws://a/#b', 'nothing']) attempt(() => new WebSocket(url));
  attempt(() => new WebSocket('ws://a', ['b', 'B']));
  await converse('/echo', {
    protocols: ['a', 'b'],
    start: (socket) => attempt(() => socket.send('early')),
    opened(socket) {
      attempt(() => socket.close(1001));
      for (const data of [Uint16Array.of(1, 2), 7, 'end']) socket.send(data);
      console.log(' buffered', socket.bufferedAmount);
    },
    lastMessage: 'end',
  });
  await converse('/fragments', { lastMessage: 'p' });
  await converse('/plain', { opened: (socket) => socket.close() });
  for (const path of ['/bye', '/dropped', '/refused', '/bad-opcode', '/bad-text']) await converse(path);
  await converse('/abandoned', { start: (socket) => queueMicrotask(() => console.log(' after', socket.close(), socket.readyState)) });
  server.close();
});
