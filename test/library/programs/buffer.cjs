const { StringDecoder } = require('node:string_decoder');
const show = require('./show.cjs');

const text = 'aé€😀z';
for (const encoding of ['utf8', 'UTF-16LE', 'latin1', 'ascii', 'hex', 'base64', 'base64url']) {
  const bytes = Buffer.from(text);
  const decoder = new StringDecoder(encoding);
  console.log(
    bytes.toString(encoding),
    Buffer.from(bytes.toString(encoding), encoding),
    bytes.toString(encoding, 1, 3),
  );
  console.log([...bytes].map((byte) => decoder.write(Buffer.of(byte))).join('') + decoder.end(), decoder.encoding);
}
const room = Buffer.alloc(5, 'xy');
show(
  () => [room.write('a€€'), room, room.write('ff', 4, 'hex'), room.readUInt16BE(3), room.toJSON()],
  () => [Buffer.concat([room, new Uint8Array(2)], 6), room.subarray(1, -1), room.slice(-2), Buffer.byteLength(text)],
  () => [room.indexOf('€'), room.includes(new Uint8Array([97])), room.lastIndexOf(255), room.compare(Buffer.of(1))],
  () => [
    Buffer.from([257, 1]),
    Buffer.from(new ArrayBuffer(4), 1, 2),
    Buffer.from('YQ=x', 'base64'),
    Buffer.from('1g', 'hex'),
  ],
  () => [Buffer.of(0xe2, 0x82).toString(), Buffer.of(0xff, 0x61, 0xf0, 0x80).toString(), Buffer.from('\ud800')],
  () => [Buffer.isBuffer(new Uint8Array(1)), Buffer.isEncoding('nope'), room.copy(Buffer.alloc(2), 1)],
  () => Buffer.from(1),
  () => Buffer.from('a', 'nope'),
  () => Buffer.concat(['a']),
  () => Buffer.alloc('1'),
  () => [Buffer.alloc(11, 'abc'), Buffer.alloc(11).fill('é', 2, 9), Buffer.alloc(7).fill(258, 1), Buffer.alloc(2, 'abc')],
  () => [btoa('é!'), atob('6S E='), new TextEncoder().encodeInto(text, new Uint8Array(5))],
  () => atob('*'),
  () => new TextDecoder().decode(Buffer.from('\ufeffa')),
  () => new TextDecoder('utf-8', { fatal: true }).decode(Buffer.of(255)),
);
new Blob(['a', Buffer.of(98), new Blob(['c'])]).slice(1).text().then(console.log);
