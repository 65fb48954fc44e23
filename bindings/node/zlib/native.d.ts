declare module 'native:zlib' {
  export type Codec = { readonly codec: unique symbol };
  /** `status` is zlib's, and `unread` counts the input that is left. */
  export type Progress = [output: Uint8Array, status: number, unread: number, message: string];

  /** `windowBits` also picks the format, as in zlib itself. */
  export function open(
    compresses: boolean,
    windowBits: number,
    level: number,
    memLevel: number,
    strategy: number,
  ): Codec;
  export function setInput(codec: Codec, bytes: Uint8Array): void;
  /** Makes up to `room` bytes of output, on the pool if there is a `done`. */
  export function step(codec: Codec, flush: number, room: number, done?: (progress: Progress) => void): Progress;
  export function crc32(bytes: Uint8Array, start: number): number;
}
