import { Blob } from '../../../common/blob.ts';
import { TextDecoder } from '../../../common/text_coding.ts';

type Source = AsyncIterable<string | Uint8Array>;

// Each of these awaits the one that it builds on, which is what it costs in jobs on Node.
async function blob(source: Source): Promise<Blob> {
  const chunks = [];
  for await (const chunk of source) chunks.push(chunk);
  return new Blob(chunks);
}

const arrayBuffer = async (source: Source): Promise<ArrayBuffer> => (await blob(source)).arrayBuffer();
const buffer = async (source: Source): Promise<Buffer> => Buffer.from(await arrayBuffer(source));
const bytes = async (source: Source): Promise<Uint8Array> => new Uint8Array(await arrayBuffer(source));

async function text(source: Source): Promise<string> {
  const decoder = new TextDecoder();
  let all = '';
  for await (const chunk of source) all += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return all + decoder.decode();
}

const json = async (source: Source): Promise<unknown> => JSON.parse(await text(source));

export default { arrayBuffer, blob, buffer, bytes, text, json };
