// JSON, deflated and in base64. The zlib format has a checksum, so damage shows.

/** Rejects with a RangeError once the text is longer than `longest`. */
export async function inflateJson<T>(base64: string, longest = Number.POSITIVE_INFINITY): Promise<T> {
  const binary = atob(base64.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'));
  let json = '';
  const write = (text: string) => {
    json += text;
    if (json.length > longest) throw new RangeError(`it is longer than ${longest} characters`);
  };
  // Through a Response, Firefox would also report damage as an uncaught error.
  await inflated.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
  return JSON.parse(json);
}

/** In the alphabet that a URL need not escape. */
export async function deflateJson(value: unknown): Promise<string> {
  const stream = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
