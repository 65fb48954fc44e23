import { fileKinds, type OpenFile, type Status, type Streams } from './file_calls.ts';
import { asBytes } from './services.ts';

export function plainStatus(kind: number): Status {
  const times = { atimeMs: 0, mtimeMs: 0, ctimeMs: 0 };
  return { dev: 1, ino: 1, mode: kind | 0o755, nlink: 1, uid: 0, gid: 0, size: 0, blocks: 0, ...times };
}

/** Standard streams that are kept in memory. */
export function capturedStreams(input: string): { streams: Streams; written(): { stdout: string; stderr: string } } {
  let unread = asBytes(input);
  const texts = ['', '', ''];
  const stream = (descriptor: number): OpenFile => {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    return {
      read(into) {
        const piece = unread.subarray(0, into.length);
        into.set(piece);
        unread = unread.subarray(piece.length);
        return piece.length;
      },
      write(bytes) {
        texts[descriptor] += decoder.decode(bytes, { stream: true });
        return bytes.length;
      },
      status: () => plainStatus(fileKinds.pipe),
      close() {},
    };
  };
  return { streams: [stream(0), stream(1), stream(2)], written: () => ({ stdout: texts[1], stderr: texts[2] }) };
}
