import { defineLazy } from '../../common/properties.ts';
import { Buffer, limits } from '../buffer/buffer.ts';

const base64 = () => require('../../common/base64.ts') as typeof import('../../common/base64.ts');
const blobs = () => require('../../common/blob.ts') as typeof import('../../common/blob.ts');
const view = (input: ArrayBuffer | Uint8Array): Buffer =>
  ArrayBuffer.isView(input) ? Buffer.from(input.buffer, input.byteOffset, input.byteLength) : Buffer.from(input);
const maxStringLength = 2 ** 29 - 24;

const buffer = {
  Buffer,
  SlowBuffer: function SlowBuffer(size: number): Buffer {
    return Buffer.allocUnsafeSlow(size);
  },
  kMaxLength: limits.length,
  kStringMaxLength: maxStringLength,
  constants: { MAX_LENGTH: limits.length, MAX_STRING_LENGTH: maxStringLength },
  isAscii: (input: ArrayBuffer | Uint8Array): boolean => view(input).every((byte) => byte < 0x80),
  isUtf8: (input: ArrayBuffer | Uint8Array): boolean => Buffer.from(view(input).toString()).equals(view(input)),
  get INSPECT_MAX_BYTES(): number {
    return limits.inspectedBytes;
  },
  set INSPECT_MAX_BYTES(count: number) {
    limits.inspectedBytes = count;
  },
};
defineLazy(buffer, {
  atob: () => base64().atob,
  btoa: () => base64().btoa,
  Blob: () => blobs().Blob,
  File: () => blobs().File,
});

export default buffer;
