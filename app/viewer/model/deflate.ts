// JSON, deflated and in base64. The zlib format has a checksum, so damage shows.

export async function inflateJson<T>(base64: string): Promise<T> {
  const binary = atob(base64.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  // Through a Response, Firefox would also report damage as an uncaught error.
  const pieces: string[] = [];
  await inflated
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void pieces.push(text) }));
  return JSON.parse(pieces.join(''));
}

/** In the alphabet that a URL need not escape. */
export async function deflateJson(value: unknown): Promise<string> {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
